// Lines in which a program's own syntax, and no field's name, shows where the password is.

export interface LoginLine {
  /** No text without this holds one. */
  readonly sign: string;
  /** Its one group is the password. */
  readonly form: RegExp;
}

export const LOGIN_LINES: readonly LoginLine[] = [
  // Oracle's tools take `user/password@database`.
  {
    sign: String.raw`sqlplus|sqlldr|(?:exp|imp)dp|rman |conn(?:ect)? \S{1,80}/`,
    form: /(?:\b(?:sqlplus|sqlldr|(?:exp|imp)dp|rman)(?: (?:-\w{1,12}|target)){0,4} (?:userid=)?|^[ \t]{0,80}conn(?:ect)? (?=\S{1,200}(?:@| as sys)))["']?[\w$#{}.]{1,80}\/\\?"?((?<=")[^"\\\r\n]{1,200}|[^\s@"'\\]{1,200})/dgim,
  },
  // A network device's login, with no number for the kind of hash.
  {
    sign: "(?:secret|password) ",
    form: /^[ \t]{0,80}(?:enable|username \S{1,80}(?: privilege \d{1,2})?) (?:secret|password)(?: level \d{1,2})? ([^\s"\\]{2,200})[ \t]{0,80}\r?$/dgm,
  },
  // A rule of Redis' access lists.
  {
    sign: String.raw`setuser |user \S{1,80} (?:on|off|reset) `,
    form: / >(?<=(?:\bsetuser \S{1,80}|\buser \S{1,80} (?:on|off|reset))(?: \S{1,200}){0,12} >)([^\s"'\\]{1,200})/dgi,
  },
  // Fluent Bit and HAProxy part a header from its value by a space.
  {
    sign: String.raw`x-[\w-]{1,40}(?:key|token|secret) `,
    form: /(?:^|["']|header[ \t]{1,40})x-[\w-]{1,40}(?:key|token|secret) (?![a-z]{1,12}(?![^\s"'\\]))([^\s"'\\]{4,400})(?=["'\\]|\r?$)/dgim,
  },
];
