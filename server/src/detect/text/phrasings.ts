// The ways in which a value follows its name, other than as a field.
import { REST } from "./prose";

export interface Phrasing {
  /** What the line has before the name. */
  readonly before?: RegExp;
  /** What stands between the name and the value. */
  readonly between: RegExp;
  /** A value with no quotes. Without this, only one in quotes counts. */
  readonly bare?: RegExp;
  /** The name is a word of a sentence, so it may be the sentence that goes on. */
  readonly isProse?: boolean;
  /** A colon may bring the cause of an error, or the name of what is worked on. */
  readonly isAfterColon?: boolean;
}

const WORD = /[^\s"'`\\]{1,200}(?<![.,;:)])/y;

export const PHRASINGS: readonly Phrasing[] = [
  // `define('DB_PASSWORD', '…')`, and Terraform's JSON for `var.password is "…"`.
  { before: /\(["']$/, between: /["'], ?/y },
  { between: /", ?"statement": ?"is \\"/y, bare: /(?:[^\\"]|\\\\\\?.|\\[^"\\]){1,4096}/y },
  // `aws configure set aws_secret_access_key …`.
  { before: /(?:config(?:ure)? set|setenv|setx|^ENV) \S*$/, between: / +(?!-)/y, bare: WORD },
  // What a script tells GitHub Actions or Azure Pipelines.
  { before: /(?:::set-\w+ name|task\.setvariable variable)=$/, between: /::|(?:;[\w=;]{0,80})?\]/y, bare: REST },
  // A table with borders, below its heading, and one in columns.
  {
    before: /^\s*(?:\|[^|]*)?\|[\w *`]*$|^\w[\w ]*\| $/,
    between: /[*`]{0,2} *\| *(?=[^\r\n]{1,400}(?:\r?\n(?! ?\|? ?:?--)|\r?$))/y,
    bare: /[^|\r\n]{1,400}(?=\|\s*?(?:\r?\n|$))/y,
  },
  { before: /^\s*$/, between: /(?: {2,200}|\t+)(?![\s=:(]|[A-Z ]+(?:\r?\n|$))/y, bare: REST, isProse: true },
  // The answer to a command that prints it.
  {
    before: /(?:^> (?:nonsensitive\()?|(?:terraform|tofu|terragrunt) output (?:-\S+ )*|echo "?\$\{?|printenv )$/,
    between: /[)}"]{0,2}[ \t\r]{0,200}\n(?![$>+#%╷]|```)/y,
    bare: REST,
    isProse: true,
  },
  { before: /^$/, between: /[ \t\r]{0,200}\n(?: .{0,200}\r?\n|\r?\n){0,6} *Enter a value: /y, bare: REST },
  // A part of a multipart form, and the progress of a string that is its own id.
  { before: /form-data; name="$/, between: /"\r?\n(?:Content-.{1,100}\r?\n)?\r?\n(?!--)/y, bare: REST },
  {
    between: /(?:\[\S{1,80}\])?: (?<=\brandom_string\.\S{1,160} )[\w .]{1,40} \[id=/y,
    bare: /[^\r\n]{1,400}?(?=\](?:[\s"\\]|$))/y,
  },
  // A provider that rejects an argument: `expected length of password to be in the range (8 - 41), got …`.
  {
    between: /"?\)?\s(?:string length\s)?(?:to be|must|can|cannot|should|may)\s[^]{0,200}?[\s(]got:?\s/y,
    bare: REST,
    isProse: true,
  },
  // A line of a device's or a daemon's configuration: `password …`, `enable secret 0 …`.
  { before: /^\s*$/, between: / (?=\S{1,200}[ \t]{0,200}(?:[\r\n]|$))/y, bare: WORD, isProse: true },
  { between: /(?<=password|secret) [05789] |(?<=text-password) /y, bare: WORD },
  // `The password is …`, `Unseal Key 1: …`, `**Password**: …`.
  { between: /(?: for \S{1,80})? (?:is|was):? (?![A-Za-z]+ )/y, bare: WORD, isProse: true },
  { between: /(?: for \S{1,80})?(?: is| was| to| as| of)? /y, isProse: true },
  {
    before: /(?:[A-Za-z] |\*\*)$/,
    between: /(?:\*\*)?:(?:\*\*)? +/y,
    bare: REST,
    isProse: true,
    isAfterColon: true,
  },
  {
    between: /(?: \d{1,2}:| for \S{1,80}:|(?<=PASSWORD) \w{1,40} =) +/y,
    bare: REST,
    isProse: true,
    isAfterColon: true,
  },
  // `… with password …`, and a line of `.netrc`.
  { before: /(?:with|using|and|login \S+) (?:the )?$/, between: / /y, bare: WORD, isProse: true },
  // In any sentence, a generated word: `API key … accepted`.
  { between: /(?<=key|token) /iy, bare: /[A-Za-z\d+/]{24,200}=*(?![\w.:-])/y, isProse: true },
];
