// What each window opens. suite/index.ts says which tests run in it.
import { execFileSync } from "node:child_process";
import { cp, utimes } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { write } from "./profile.mjs";
import { requireProgram } from "./programs.mjs";

const FOUNDING = ["cloudflare-token", "ise-rules", "aks-service-principal", "rancher-bootstrap"];
const NOT_THE_USERS = new Set(["fixed", "expected.json", "state.json", "plan.txt"]);
const HOUR = 3_600_000;

export const SCENARIOS = {
  trusted: {
    isTrusted: true,
    async fill(workspace) {
      await copyRoot("examples/storefront", workspace);
      for (const name of FOUNDING) await copyRoot(`test/cases/founding/${name}`, workspace);
      await cp("test/cases/aws/timestamp-through-module/plan.txt", join(workspace, "../pasted.txt"));
      await createLiveRoot(join(workspace, "live"));
      await createRootWithPlans(join(workspace, "fleet"), { "dev.json": 2, "prod.json": 1200 });
      await write(join(workspace, ".vscode/settings.json"), { "driftlens.plan.program": "/a/workspace/cannot/set" });
    },
  },
  untrusted: {
    isTrusted: false,
    async fill(workspace) {
      await copyRoot("examples/storefront", workspace);
      await createLiveRoot(join(workspace, "live"));
      terraform(join(workspace, "live"), "plan", "-out=tfplan");
    },
  },
  folders: {
    isTrusted: true,
    opens: "both.code-workspace",
    async fill(file) {
      await createLiveRoot(join(dirname(file), "live"));
      await copyRoot("examples/storefront", dirname(file));
      await write(file, { folders: [{ path: "live" }, { path: "storefront" }] });
    },
  },
  history: {
    isTrusted: true,
    async fill(workspace) {
      const root = join(workspace, "tiers");
      const code = 'variable "tier" {}\n\nresource "terraform_data" "node" {\n  count = 2\n  input = var.tier\n}\n';
      await write(join(root, "main.tf"), code);
      await write(join(root, ".gitignore"), "*.tfstate*\ntfplan\nplan.json\n");
      git(root, "init");
      await commitTier(root, "small", "Start");
      terraform(root, "init");
      terraform(root, "apply", "-auto-approve");
      await commitTier(root, "large", "Raise the tier");
      terraform(root, "plan", "-out=tfplan");
      await write(join(root, "plan.json"), String(terraform(root, "show", "-json", "tfplan")));
    },
  },
  bystander: {
    isTrusted: true,
    // These have the names and the language ids of the real ones.
    otherExtensions: [
      extension("hashicorp", "terraform", { terraform: [".tf"], "terraform-vars": [".tfvars"] }),
      extension("opentofu", "vscode-opentofu", { opentofu: [".tf", ".tofu"], "opentofu-vars": [".tfvars"] }),
    ],
    async fill(workspace) {
      await write(join(workspace, "docs/notes.md"), "No Terraform here.\n");
      await write(join(workspace, "plan.txt"), "- buy apples\n");
      await write(join(workspace, "image.pkr.hcl"), "packer {}\n");
    },
  },
};

function extension(publisher, name, languages) {
  const contributes = { languages: Object.entries(languages).map(([id, extensions]) => ({ id, extensions })) };
  return { publisher, name, version: "1.0.0", engines: { vscode: "^1.91.0" }, contributes };
}

async function copyRoot(source, workspace) {
  const root = join(workspace, basename(source));
  await cp(source, root, { recursive: true, filter: (path) => !NOT_THE_USERS.has(basename(path)) });
  await utimes(join(root, "plan.json"), new Date(), new Date());
}

function terraform(cwd, ...words) {
  return execFileSync(requireProgram("terraform", "tofu"), words, {
    cwd,
    env: { ...process.env, CHECKPOINT_DISABLE: "1" },
  });
}

function git(cwd, ...words) {
  const author = ["-c", "user.name=author", "-c", "user.email=author@example.com", "-c", "commit.gpgsign=false"];
  execFileSync(requireProgram("git"), [...author, ...words], { cwd, stdio: "pipe" });
}

async function commitTier(root, tier, subject) {
  await write(join(root, "terraform.tfvars"), `# Production\ntier = "${tier}"\n`);
  git(root, "add", "-A");
  git(root, "commit", "-m", subject);
}

/** Applied for real. Terraform's built-in provider needs no download and no account. */
async function createLiveRoot(root) {
  await write(join(root, "main.tf"), 'resource "terraform_data" "release" {\n  input = timestamp()\n}\n');
  await write(join(root, ".gitignore"), "*.tfstate*\n");
  terraform(root, "init");
  terraform(root, "apply", "-auto-approve");
}

/** One plan for each entry, which creates that many nodes. The last is the newest. */
async function createRootWithPlans(root, sizes) {
  const code = 'variable "size" {}\n\nresource "terraform_data" "node" {\n  count = var.size\n}\n';
  await write(join(root, "main.tf"), code);
  for (const [order, [name, size]] of Object.entries(sizes).entries()) {
    const changes = Array.from({ length: size }, (_, index) => ({
      address: `terraform_data.node[${index}]`,
      mode: "managed",
      type: "terraform_data",
      name: "node",
      index,
      provider_name: "terraform.io/builtin/terraform",
      change: { actions: ["create"], before: null, after: {}, after_unknown: { id: true } },
    }));
    const plan = { format_version: "1.2", terraform_version: "1.15.5", planned_values: {}, resource_changes: changes };
    const madeAt = new Date(Date.now() - (Object.keys(sizes).length - order) * HOUR);
    await write(join(root, name), plan);
    await utimes(join(root, name), madeAt, madeAt);
  }
}
