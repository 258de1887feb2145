// A repository whose every commit edits one root module, and a plan of the edits that are not applied yet.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { range } from "./objects.mjs";

const PER_FILE = 50;

const blockOf = ({ name, days, delay }) => `resource "aws_sqs_queue" "${name}" {
  name                       = "\${local.prefix}-${name}"
  message_retention_seconds  = ${days}
  visibility_timeout_seconds = ${delay}

  tags = merge(local.tags, { Queue = "${name}" })
}
`;

const LOCALS = 'locals {\n  prefix = "shop"\n  tags   = { Team = "shop" }\n}\n';

/**
 * The `changed` edits that wait lie evenly among the last `depth` commits. Each other commit sets a value that is
 * applied. Returns the subject of the commit behind each change, by address.
 */
export function writeHistory(folder, { resources, commits, changed, depth }) {
  const queues = range(resources).map((at) => ({ name: `queue_${at}`, days: 3600, delay: 30 }));
  const fileOf = (at) => {
    const first = at - (at % PER_FILE);
    return [
      `queues_${first}.tf`,
      queues
        .slice(first, first + PER_FILE)
        .map(blockOf)
        .join("\n"),
    ];
  };
  const planted = {};
  const stream = [
    commitOf(0, [["locals.tf", LOCALS], ...range(resources / PER_FILE).map((at) => fileOf(at * PER_FILE))]),
  ];
  for (let number = 1; number < commits; number++) {
    const age = commits - number;
    const waits = age <= depth && age % (depth / changed) === 0;
    const at = waits ? (age / (depth / changed) - 1) * (resources / changed) : (number * 7919) % resources;
    if (waits) planted[`aws_sqs_queue.${queues[at].name}`] = subjectOf(number);
    queues[at][waits ? "days" : "delay"]++;
    stream.push(commitOf(number, [fileOf(at)]));
  }
  mkdirSync(folder, { recursive: true });
  const git = (args, input) => execFileSync("git", args, { cwd: folder, input, stdio: ["pipe", "ignore", "inherit"] });
  git(["init", "-q", "-b", "main"]);
  git(["fast-import", "--quiet"], stream.join(""));
  // As a clone is packed.
  git(["repack", "-adfq"]);
  git(["checkout", "-qf", "main"]);
  writeFileSync(join(folder, "plan.json"), planOf(queues));
  return planted;
}

const subjectOf = (number) => `Change ${number}`;
const data = (text) => `data ${text.length}\n${text}\n`;

function commitOf(number, files) {
  const header = `commit refs/heads/main\ncommitter author <author@example.com> ${1_700_000_000 + number * 3600} +0000\n`;
  return header + data(subjectOf(number)) + files.map(([name, text]) => `M 644 inline ${name}\n${data(text)}`).join("");
}

function planOf(queues) {
  const changes = queues.map(({ name, days, delay }) => {
    const values = (seconds) => ({
      id: `https://queue.example.com/shop-${name}`,
      name: `shop-${name}`,
      message_retention_seconds: seconds,
      visibility_timeout_seconds: delay,
      tags: { Queue: name, Team: "shop" },
    });
    const change = { actions: [days === 3600 ? "no-op" : "update"], before: values(3600), after: values(days) };
    return { address: `aws_sqs_queue.${name}`, mode: "managed", type: "aws_sqs_queue", name, change };
  });
  return JSON.stringify({ format_version: "1.2", terraform_version: "1.15.5", resource_changes: changes });
}
