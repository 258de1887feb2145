// A line of PostgreSQL's password file, `host:port:database:user:password`, which names none of its fields.
import { matchesIn } from "../../base/matches";
import { type Credential, groupSpan } from "../credential";
import { isBlank } from "../text/verdicts";

const VARIABLE = String.raw`\$\{?[\w.]{1,80}\}?`;
const HOST = String.raw`(?:[\w./-]{1,253}|\*|${VARIABLE})`;
const PORT = String.raw`(?:\d{4,5}|\*|${VARIABLE})`;
const NAME = String.raw`(?:[A-Za-z_][\w.@-]{0,127}|\*|${VARIABLE})`;
/** A colon or a backslash in it is escaped. Any other escape belongs to a string around the line. */
const WORD = String.raw`(?:[^\s"':\\]|\\{1,4}:|\\\\(?![nr"])){1,256}(?![^\s"'\\])`;
/** On a line of its own, it may have spaces and quotes too. */
const REST = String.raw`(?<=^[^\s"']{1,600})[^\s:](?:[^\r\n:\\]|\\[:\\]){0,256}$`;
const REFERENCE = /^\$(?:[A-Z_]+|\{[\w.]+\})$/;

export const PGPASS_SIGN = new RegExp(`:${PORT}:${NAME}:${NAME}:`);
const LINE = new RegExp(
  String.raw`${PGPASS_SIGN.source}(?<=(?:^|[\s"'=]|\\n)${HOST}${PGPASS_SIGN.source})(${REST}|${WORD})`,
  "dgm",
);

export function pgpassPasswordsIn(text: string): Credential[] {
  return matchesIn(text, LINE).flatMap((line): Credential | [] =>
    isBlank(line[1] ?? "") || REFERENCE.test(line[1] ?? "")
      ? []
      : { ...groupSpan(line, 1), what: "a password", strength: "faint", name: "password" },
  );
}
