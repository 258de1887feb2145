// The expressions to generate. `<name>` stands for one of that sort: a literal from LEAVES, or a form from FORMS.

const words = (text: string) => text.trim().split(/\s+/);
const strings = (...texts: string[]) => texts.map((text) => JSON.stringify(text).replaceAll("${", "$$$${"));

export const FILES = {
  "data/a.txt": "one\ntwo\n",
  "data/b.json": '{"a": [1, 2.50, "x"], "b": null}',
  "data/c.tftpl": "${a}-%{ for x in b }${x},%{ endfor }",
};

// prettier-ignore
export const LEAVES: Record<string, string[]> = {
  string: [
    ...strings(
      "",
      "a",
      "b",
      "c",
      "ab",
      "a,b,,c",
      "Hello wORLD_x-y",
      " a b\t\n",
      "1",
      "2",
      "10",
      "01",
      "1.50",
      "-3",
      "1e2",
      "true",
      "false",
      "0",
    ),
    ...strings(
      "a\nb\n",
      "a\r\n\r\n",
      " x\n\ny",
      "\n",
      "/a/b.c/",
      "a//b/../c",
      "<a&b>",
      '"q\\',
      "a+b c/%~*",
      "\x01\x7f",
      "Inf",
      "TRUE",
      " 1",
    ),
    ...strings(
      "é",
      "e\u0301x",
      "straße İ ΑΣ",
      "\u{1F468}\u200d\u{1F469}\u200d\u{1F467}!",
      "\u{1F1E9}\u{1F1EA}a",
      "\uff5e",
      "\u{1F600}",
      "\u00a0a\u2028",
      "한글",
    ),
    ...strings(`${"some words  ".repeat(16)}end`),
  ],
  number: words(
    "0 1 2 3 4 7 10 -1 -2 -7 0.1 0.2 0.5 1.5 2.5 -2.5 0.125 3.14159 100 255 1024 1e3 1e6 0.00001 1234567.5 9007199254740993 12345678901 1e30",
  ),
  small: words("0 0 1 1 2 2 3 4 5 -1 -2"),
  bool: words("true false"),
  strings: [
    "[]",
    '["a"]',
    '["b", "a", "b"]',
    '["a", "", null]',
    '["10", "9", 1]',
    'tolist(["a", "b"])',
    'toset(["c", "a"])',
    "compact([])",
  ],
  numbers: ["[]", "[1]", "[3, 1, 2, 1]", "[0.1, 0.2]", "toset([10, 9])", "range(2)"],
  list: [
    "[]",
    "[[1], [2, 3]]",
    '[{ a = 1 }, { a = "x" }]',
    "[true, false]",
    "[null]",
    '[1, "a", true]',
    "tolist([])",
    "[[], [[null]]]",
  ],
  map: [
    "{}",
    "{ a = 1 }",
    '{ b = "x", a = "y" }',
    "tomap({ a = 1, c = 2 })",
    '{ a = [1], b = ["x", "y"] }',
    "{ a = null }",
    "{ a = { b = 1 } }",
    '{ "10" = 1, "9" = true, "é" = "" }',
  ],
  null: words("null null null tostring(null) tonumber(null) tolist(null) tomap(null)"),
  key: strings("a", "b", "c", "0", "1"),
  pattern: strings(
    "a",
    "[a-z]+",
    "",
    "b*",
    "(.)(x)?",
    "(?P<one>\\w)(?P<two>.*)",
    "^.|.$",
    "\\s+",
    "(?i)HELLO",
    "\\pL",
    "(",
    "(a)(?P<b>b)",
    "\\b",
    "(?m)^",
    "a{2,1}",
    "(?=a)",
    "[[:alpha:]]{2}",
    "(?<n>.)",
  ),
  replacement: strings("", "-", "$1", "${1}x", "$1x", "$$", "$0$0", "$one", "$", "$01"),
  verb: words(
    "%s %v %d %q %t %f %e %g %x %X %o %b %#v %5s %-5s| %05s %.2s %5.1s %03d %-4d| %+d %.3d %#x %.2f %8.3f %08.2f %-08.1f| %.0f %.1E %G %6v %[1]v %[2]v %% % %z %5t %-05d| %.s",
  ),
  cidr: strings(
    "10.0.0.0/16",
    "10.1.2.3/8",
    "192.168.0.0/30",
    "0.0.0.0/0",
    "255.255.255.0/24",
    "1.2.3.4/32",
    "010.0.0.0/08",
    "fd00:0:0:1::/56",
    "2001:DB8::/32",
    "::/0",
    "1:0:0:2:0:0:0:0/120",
    "10.0.0.0",
    "10.0.0/8",
    "1.2.3.256/8",
    "1.2.3.4/33",
    "1:::2/8",
  ),
  time: strings(
    "2024-02-29T23:59:59Z",
    "2021-01-03T00:05:09+05:30",
    "1969-12-31T12:00:00.75-08:00",
    "0001-01-01T00:00:00Z",
    "2024-02-29T23:59:59.5-00:00",
    "2023-02-29T00:00:00Z",
    "2024-01-01",
    "2024-01-01T24:00:00Z",
    "2024-01-01t00:00:00z",
  ),
  duration: strings("1h", "-90m", "1.5h30s", "0", "500ms", "+8760h", ".5s", "1d", "", "1", "1h-1m", "-1ns"),
  layout: strings(
    "YYYY-MM-DD'T'hh:mm:ssZ",
    "EEEE, D MMMM YY",
    "EEE MMM M H:m:s aa",
    "HH AA ZZZ ZZZZ ZZZZZ",
    "h 'o''clock' ''",
    "YYY",
    "T",
    "'open",
    "",
    "é/DD",
  ),
  encoded: strings("", "YQ==", "YQ", "w6k=", "YW\nJj", "/w==", "YQBiAA==", "a b=", "YR==", "===="),
  encoding: strings("UTF-8", "UTF-16LE", "utf-16le", "nothing"),
  csv: strings(
    "a,b\n1,2\n",
    'a,b\r\n"x,""y""\r\n",\r\n\r\n3,4',
    "a",
    "",
    "a,a\n1,2",
    "a,b\n1",
    'a\nx"y',
    'a\n"x',
    'a\n""\n \n',
    "\n\na,\n,\r",
  ),
  json: strings('{"a": [1, 2.50, null], "b": {"c": "é"}}', "[1e2, true]", '"x"', "null", "{", ""),
  yaml: strings("a: 1\nb: [x, true, ~]", "- 1.5\n- 'y'\n- z: no", "plain", "a: ["),
  path: strings("data/a.txt", "data/b.json"),
  type: [
    "string",
    "number",
    "bool",
    "any",
    "list(string)",
    "set(number)",
    "list(any)",
    "set(any)",
    "map(string)",
    "map(any)",
    "list(list(any))",
    "map(list(string))",
    "tuple([string, any])",
    "object({ a = string })",
    "object({ a = any, b = optional(number) })",
    "list(object({ a = optional(any) }))",
    'object({ a = optional(string, "x"), c = optional(list(number), []) })',
  ],
};

const lines = (text: string) => text.trim().split(/\s*\n\s*|\s+;\s+/);
const calls = (names: string, args: string) => words(names).map((name) => `${name}(${args})`);

/** Those that give a value of any sort. `<same>` is the sort that is asked for. */
export const GENERIC = lines(`
  (<bool> ? <same> : <same>) ; (<bool> ? <same> : <any>) ; (<bool> ? <null> : <same>) ; try(<any>.a, <same>) ; try(<same>, <same>)
  sensitive(<same>) ; nonsensitive(<same>) ; ephemeralasnull(<same>) ; coalesce(<same>, <same>) ; coalesce(<null>, <same>, <any>)
  [<same>, <same>][<small>] ; { a = <same>, b = <any> }[<key>] ; element([<same>, <same>], <small>) ; one([<same>]) ; "\${<same>}"
  lookup({ a = <same> }, <key>, <same>) ; (<bool> ? { a = <same>, b = 1 } : { a = {}.a, b = <any> }).a
`);

export const FORMS: Record<string, string[]> = {
  string: [
    ...calls("lower upper title trimspace chomp strrev basename dirname base64encode urlencode", "<string>"),
    ...calls("md5 sha1 sha256 sha512 base64sha256 base64sha512", "<string>"),
    ...calls("trim trimprefix trimsuffix", "<string>, <string>"),
    ...calls("file filebase64 filemd5 filesha1 filesha256 filesha512 filebase64sha256 filebase64sha512", "<path>"),
    ...calls("tostring jsonencode yamlencode", "<any>"),
    ...lines(`
      "a\${<string>}\${<number>}" ; "\${<any>}!" ; "%{ if <bool> }\${<any>}%{ endif }" ; "%{ if <bool> } a %{~ else ~} b %{ endif }"
      "%{ for k, v in <collection> }\${k}=\${v},%{ endfor }" ; "%{ for v in <strings> ~} \${v} %{~ endfor }." ; " \${~ <any> ~} " ; "\${""}\${<number>}"
      (<<-EOT\\n    a \${<string>}\\n      b\\n\\n    %{ if <bool> ~}\\n    c\\n    %{ endif ~}\\n    EOT\\n) ; (<<EOT\\n\${<any>}\\nEOT\\n)
      join(<string>, <strings>) ; join("-", <strings>, <numbers>) ; substr(<string>, <small>, <small>) ; indent(<small>, <string>)
      replace(<string>, <string>, <string>) ; replace(<string>, "/\${<pattern>}/", <replacement>) ; replace(<string>, <key>, <replacement>)
      format("<verb>", <any>) ; format("<verb>", <number>) ; format("<verb>", <small>) ; format("<verb>", <string>) ; format("a<verb>-<verb>", <string>, <number>)
      format("%s-%s", <strings>...) ; format(<string>) ; yamlencode({ a = <string>, b = [<string>, { c = <string> }], (<string>) = <any> })
      base64decode(<encoded>) ; base64decode(base64encode(<string>)) ; textencodebase64(<string>, <encoding>) ; textdecodebase64(<encoded>, <encoding>)
      uuidv5("dns", <string>) ; uuidv5("x500", <string>) ; uuidv5("743AC3C0-3BF7-4A5B-9E6C-59360447C757", <string>) ; uuidv5(<string>, "a")
      cidrhost(<cidr>, <number>) ; cidrnetmask(<cidr>) ; cidrsubnet(<cidr>, <small>, <small>) ; cidrsubnet(<cidr>, <number>, <number>)
      formatdate(<layout>, <time>) ; timeadd(<time>, <duration>) ; templatefile("data/c.tftpl", { a = <any>, b = <strings> })
      templatestring(local.template, { a = <any> })
    `),
  ],
  number: [
    ...words("+ - * / %").map((operator) => `(<number> ${operator} <number>)`),
    ...calls("abs ceil floor signum", "<number>"),
    ...calls("min max", "<number>, <number>"),
    ...lines(`
      (-<number>) ; (<small> - <small> * <small> % <small>) ; ceil(<number> / <number>) ; floor(<small> / 3) ; (length(<string>) / length(<string>) * <number>)
      pow(<number>, <small>) ; log(<number>, 2) ; ceil(log(<number>, <small>)) ; floor(pow(<number>, 0.5)) ; max(<numbers>...) ; sum(<numbers>) ; sum(<strings>)
      length(<any>) ; length(<string>) ; index(<strings>, <key>) ; index(<list>, <any>) ; tonumber(<string>) ; tonumber(<any>)
      parseint(<string>, 16) ; parseint(<string>, 62) ; parseint(<any>, <number>) ; timecmp(<time>, <time>)
    `),
  ],
  bool: [
    ...words("< <= > >= == !=").map((operator) => `(<number> ${operator} <number>)`),
    ...calls("startswith endswith strcontains", "<string>, <string>"),
    ...calls("can tobool issensitive", "<any>"),
    ...calls("alltrue anytrue", "[<bool>, <bool>]"),
    ...calls("alltrue anytrue", "<list>"),
    ...lines(`
      (<bool> && <bool>) ; (<bool> || <bool>) ; (<any> && <bool>) ; (<bool> || <any>) ; (<bool> && {}.a) ; ({}.a || <bool>) ; (!<bool>) ; (!<any>)
      (<any> == <any>) ; (<any> != <null>) ; (<strings> == <strings>) ; (<list> == <list>) ; (<map> == <map>) ; (<bool> || <bool> && !<bool> == <bool>)
      contains(<strings>, <key>) ; contains(<collection>, <any>) ; fileexists(<path>)
    `),
  ],
  strings: [
    ...calls("compact distinct sort reverse tolist toset", "<strings>"),
    ...calls("concat setunion setintersection setsubtract coalescelist", "<strings>, <strings>"),
    ...lines(`
      [<string>, <string>] ; split(<string>, <string>) ; split(",", <string>) ; keys(<map>) ; regexall(<pattern>, <string>) ; fileset("data", "*.{txt,json}")
      formatlist("<verb>", <list>) ; formatlist("%s:%v", <strings>, <any>) ; cidrsubnets(<cidr>, <small>, 4, <small>) ; cidrsubnets(<cidr>, 2, 8, 1)
      matchkeys([<string>, "b", "c"], ["a", 1, <key>], <strings>) ; [for v in <strings> : upper(v) if v != <key>]
    `),
  ],
  numbers: lines(`
    [<number>, <number>] ; range(<small>) ; range(<small>, <number>) ; range(<number>, <small>, <number>) ; toset([<number>, <number>, <number>])
    [for i, v in <list> : i] ; distinct(<numbers>)
  `),
  list: [
    ...calls("flatten distinct reverse tolist toset", "<list>"),
    ...calls("concat setunion setintersection setsubtract setproduct coalescelist", "<list>, <list>"),
    ...lines(`
      <strings> ; <numbers> ; [<any>] ; [<any>, <any>] ; [<map>, <map>] ; [<list>, <list>] ; values(<map>) ; flatten([<list>, <any>]) ; concat(<list>...)
      slice(<list>, <small>, <small>) ; slice(<strings>, 0, 1) ; chunklist(<list>, <small>) ; setproduct(<strings>, <numbers>) ; csvdecode(<csv>)
      <any>[*] ; <list>[*].a ; <list>.*.a ; <list>[*][0] ; [for k, v in <collection> : [k, v]] ; [for v in <collection> : <any> if <bool>]
      toset([[<string>], [<string>], [<string>]]) ; toset([{ a = <number> }, { a = <number> }, { a = <number> }]) ; toset([<bool>, <null>, <bool>])
      tolist([<any>, <null>]) ; tolist([{ a = <any> }, { a = <any> }]) ; matchkeys(<list>, <list>, <list>) ; coalescelist(<null>, <list>)
    `),
  ],
  map: lines(`
    { a = <any> } ; { a = <any>, b = <any> } ; { (<any>) = 1, a = 2 } ; { a = <strings>, c = <strings> } ; tomap(<map>) ; merge(<map>, <map>) ; merge(<map>, <null>, <any>)
    merge(<list>...) ; merge(tomap(<map>), <null>) ; zipmap(<strings>, <list>) ; zipmap([<key>, <string>], [<any>, <any>]) ; transpose({ a = <strings>, b = <strings> }) ; transpose(<map>)
    { for k, v in <collection> : k => v } ; { for v in <strings> : v => <any> } ; { for k, v in <collection> : v => k... if <bool> }
  `),
  collection: words("<list> <map>"),
  any: [
    ...words("<string> <number> <bool> <strings> <list> <map> <null> <key> <small>"),
    ...lines(`
      <list>[<small>] ; <map>[<key>] ; <collection>[<any>] ; <list>[<string>] ; <map>.a ; (<list>).0 ; element(<list>, <number>) ; one(<list>) ; lookup(<map>, <key>) ; lookup(<map>, <key>, <any>)
      regex(<pattern>, <string>) ; jsondecode(<json>) ; jsondecode(jsonencode(<any>)) ; yamldecode(<yaml>) ; convert(<any>, <type>) ; convert(<collection>, <type>)
    `),
  ],
};
