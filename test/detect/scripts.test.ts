// Passwords in boot scripts and in programs' own syntaxes. They are masked, and never reported.
import { describe, expect, test } from "vitest";
import { credentialsIn, evidentCredentialsIn } from "../../server/src/detect/scan";
import { check } from "../support/engine";
import { update } from "../support/plan";
import { redacted } from "./redacted";
import { everythingIn } from "./reports";

const [OURS, THEIRS] = ["Tulip-7731", "Anvil-7732"];
const WORDS = /Tulip|Anvil/;
const foundIn = (text: string) => credentialsIn(text).map(({ start, end }) => text.slice(start, end));

describe.each([
  "echo 'WORD' > /etc/app/db_password",
  "echo -n WORD>>/run/secrets/db",
  'printf "%s\\n" "WORD" | sudo tee -a /root/.vault-token > /dev/null',
  "echo WORD | base64 -d > api.key",
  "bash -c 'echo WORD > db_password.txt'",
  "echo STRIPE=WORD >> /etc/app/secrets.env",
  "cat > /etc/app/db_password <<'END'\nWORD\nEND\nreboot",
  "cat <<END | tee secrets.yaml\nregion: north\nstripe: WORD\nEND",
  'echo -e "WORD\\nWORD" | passwd ubuntu',
  "printf 'WORD\\nWORD\\n' | sudo /usr/bin/smbpasswd -a -s app",
  "yes WORD | vncpasswd",
  "echo WORD | realm join -U admin example.net",
  "echo WORD | gpg --batch --passphrase-fd 0 -d a.gpg",
  "cryptsetup open /dev/sdb data <<< 'WORD'",
  "chpasswd <<END\nroot:WORD\nEND",
  'Set-Content -Path C:\\app\\password.txt -Value "WORD"',
  '"WORD" | Out-File C:\\app\\password.txt',
  'sed -i "s/password_here/WORD/" wp-config.php',
  "sed -e 's/a/b/' -e 's|__API_KEY__|WORD|g' app.conf",
  "sed -i 's/^\\(db.password\\s*\\).*/\\1WORD/' app.conf",
  "(Get-Content a.conf) -replace '@DB_PASSWORD@', 'WORD'",
  '$admin.SetPassword("WORD")',
  '$admin.Invoke("ChangePassword", $old, "WORD")',
  "user.change_password(old, 'WORD')",
  "sqlplus -S admin/WORD@db:1521/orcl",
  "enable secret WORD",
  "username ops privilege 15 secret WORD",
  "user app on >WORD ~* +@all",
  "Header X-Insert-Key WORD",
])("%s", (form) => {
  const fill = (word: string) => form.replaceAll(/(?<!PASS)WORD/g, word);
  const [ours, theirs] = [fill(OURS), fill(THEIRS)];

  test("loses only its secret", () => {
    expect(new Set(foundIn(ours))).toEqual(new Set([OURS]));
    expect(evidentCredentialsIn(ours)).toEqual([]);
  });

  test("is redacted in a quoted body", async () =>
    expect(await redacted(`[DEBUG] sent: ${JSON.stringify({ script: `set -e\n${ours}\n` })}\n`)).not.toMatch(WORDS));

  test("is masked in code and in a plan", async () => {
    const code = `resource "acme_app" "a" {\n  script = ${JSON.stringify(ours)}\n}\n`;
    const checked = await check(code, [update("acme_app.a", { script: [ours, theirs, ours] })]);
    expect(everythingIn(checked)).not.toMatch(WORDS);
  });
});

test.each([
  "echo ready > /var/log/boot.log",
  'echo "$DB_PASSWORD" > /etc/app/db_password',
  "echo $(aws ssm get-parameter --name app) > db_password",
  "echo ssh-rsa AAAA >> ~/.ssh/authorized_keys",
  "echo hello | grep password",
  "echo hello | grep -f /etc/passwd",
  "echo started; cat a > db_password",
  "echo y | passwd -d app",
  "cat > get_token.sh <<END\nset -e\nEND",
  "sed -i 's/PasswordAuthentication no/PasswordAuthentication yes/' sshd_config",
  "sed -i 's/database_name_here/shop/' wp-config.php",
  'sed -i "s/password_here/$1/" wp-config.php',
  'client.getSecret("shop")',
  "sqlplus / as sysdba",
  "missing X-Api-Key header",
])("%s holds none", (script) => expect(foundIn(script)).toEqual([]));

test("a quoted heredoc ends with its string", () => {
  const log = `${JSON.stringify({ script: `cat > db_password <<END\n${OURS}\nEND` })}\nnext line\n`;
  expect(foundIn(log)).toEqual([OURS]);
});

test.each(["echo ", "echo '", 'echo "a" | ', "a <<A\n", "passwd <<< ", "sed s/", " >", 'setPassword("a",', '"a" |\n'])(
  "a long run of %j is read quickly",
  (piece) => {
    const start = performance.now();
    credentialsIn(`user sed ${piece.repeat(200_000 / piece.length)}`);
    expect(performance.now() - start).toBeLessThan(5000);
  },
);
