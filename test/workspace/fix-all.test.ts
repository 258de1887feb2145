import { expect, test } from "vitest";
import { safeFix } from "../../server/src/report/report";
import { fixAll } from "../../server/src/workspace/fix-all";
import { Workspace } from "../../server/src/workspace/workspace";
import { MemoryHost } from "./memory-host";

async function open(files) {
  const workspace = new Workspace(new MemoryHost(files), { folders: ["/w"] });
  await workspace.load();
  const [analysis] = workspace.analyseAll();
  const code = {
    analyses: 0,
    read: (file) => workspace.files.read(file),
    analyse(texts) {
      code.analyses += 1;
      return analysis.fixable.analyse(texts);
    },
  };
  return code;
}

const ofKind = (wanted) => (finding, details) => details.fixesOf(finding).offered.find(({ kind }) => kind === wanted);

const volatile = (name) => `resource "a_thing" "${name}" {\n  one = timestamp()\n  two = timestamp()\n}\n`;
const ignored = (name) => volatile(name).replace(/}\n$/, "\n  lifecycle {\n    ignore_changes = [one, two]\n  }\n}\n");

test("fixes to one block merge, and the rounds don't grow with the blocks", async () => {
  const names = ["a", "b", "c", "d", "e"];
  const code = await open({ "/w/main.tf": names.map(volatile).join("\n") });
  const { texts, applied } = fixAll(code, ofKind("ignore-changes"));
  expect(texts).toEqual(new Map([["/w/main.tf", names.map(ignored).join("\n")]]));
  expect([applied.length, code.analyses]).toEqual([10, 2]);
});

test("ignore-changes is never automatic", async () => {
  const { texts, applied } = fixAll(await open({ "/w/main.tf": volatile("a") }), safeFix);
  expect([texts, applied]).toEqual([new Map(), []]);
});

test("a fix that doesn't end its finding is applied once", async () => {
  const start = { line: 0, character: 0 };
  const comment = ({ path }) => ({
    edits: [{ file: "/w/main.tf", range: { start, end: start }, newText: `# ${path}\n` }],
  });
  const { texts } = fixAll(await open({ "/w/main.tf": volatile("a") }), comment);
  expect(texts.get("/w/main.tf")).toBe(`# two\n# one\n${volatile("a")}`);
});
