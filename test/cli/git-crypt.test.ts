import { expect, test } from "vitest";
import { base64, KEY, OTHER_KEY } from "../detect/samples";
import { driftPlan, folderWith, SIZE_DRIFT } from "./support";

const LOCKED = Buffer.concat([Buffer.from("\0GITCRYPT\0"), Buffer.from([0xff, 0x80, 0x22, 0x0a, 0x7b, 0x01])]);
const VARIABLE = 'variable "db_password" {\n  sensitive = true\n}\n';
const NOTE = "git-crypt has it locked";

function checked(files, options = "") {
  const { status, stdout, stderr } = folderWith(files).run(`check --format json ${options}`);
  return { status, stdout, stderr, ...JSON.parse(stdout || "{}") };
}

test("an encrypted file is not in clear, and its values stay masked", () => {
  const { findings, stdout } = checked({
    "main.tf": `${VARIABLE}resource "a_pool" "web" {\n  note = "a"\n}\n`,
    ".gitattributes": "vaulted.* filter=git-crypt diff=git-crypt\n",
    "vaulted.auto.tfvars": `db_password = "${KEY}"\n`,
    "vaulted.json": driftPlan([{ address: "a_pool.web", remote: { note: `was ${KEY}` }, planned: { note: "a" } }]),
    "plain.auto.tfvars": `db_password = "${OTHER_KEY}"\n`,
    "sealed.auto.tfvars.json": JSON.stringify({ db_password: `ENC[AES256_GCM,data:${base64(KEY)},type:str]` }),
  });
  expect(findings.map(({ rule, file }) => `${rule} ${file}`)).toEqual([
    "drift/external-change main.tf",
    "secret/hardcoded plain.auto.tfvars",
  ]);
  expect(stdout).not.toContain(KEY);
});

test.each(["terraform.tfvars", "envs/prod.tfvars", "keys.tf", "live/terragrunt.hcl", "boot.sh", "terraform.tfstate"])(
  "a locked %s is skipped with a note",
  (name) => {
    const code = `${VARIABLE}locals {\n  boot = file("boot.sh")\n}\n`;
    const { status, stderr, problems, skipped } = checked({ "main.tf": code, [name]: LOCKED });
    expect({ status, problems }).toEqual({ status: 0, problems: [] });
    expect(skipped).toMatchObject([{ file: name, message: expect.stringContaining(NOTE) }]);
    expect(stderr).toContain(NOTE);
  },
);

test("a plan doesn't pass while its code is locked, and gets no fix", () => {
  const { status, stderr, findings } = checked({ ...SIZE_DRIFT, "keys.tf": LOCKED }, "--plan plan.json");
  expect(status).toBe(1);
  expect(stderr).toContain("keys.tf: The check fails");
  expect(findings).toMatchObject([{ rule: "drift/external-change", fixes: [] }]);
});

test("a locked plan is bad input when it is named", () => {
  const { status, stderr } = checked({ "main.tf": VARIABLE, "plan.json": LOCKED }, "--plan plan.json");
  expect(status).toBe(2);
  expect(stderr).toContain("locked by git-crypt");
});

test("no fix rewrites a variable that a locked file may set", () => {
  const files = {
    ...SIZE_DRIFT,
    "main.tf": 'variable "size" {\n  default = 2\n}\nresource "a_pool" "web" {\n  size = var.size\n}\n',
  };
  const kinds = ({ findings }) => findings[0].fixes.map(({ kind }) => kind);
  expect(kinds(checked(files))).toContain("accept-remote");
  const locked = checked({ ...files, "terraform.tfvars": LOCKED });
  expect(locked.status).toBe(0);
  expect(kinds(locked)).toEqual(["ignore-changes"]);
});
