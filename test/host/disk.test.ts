import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { disk } from "../../server/src/host/disk";
import { toEnginePath, toNativePath } from "../../server/src/host/paths";
import { Workspace } from "../../server/src/workspace/workspace";
import { call } from "../workspace/samples";

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "driftlens-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

it.each([
  ["C:\\Infra\\main.tf", "/c:/Infra/main.tf", "c:\\Infra\\main.tf"],
  ["c:\\", "/c:", "c:\\"],
  ["\\\\server\\share\\main.tf", "/unc:/server/share/main.tf", "\\\\server\\share\\main.tf"],
])("takes the Windows path %s to %s and back", (native, engine, back) => {
  expect(toEnginePath(native, "win32")).toBe(engine);
  expect(toNativePath(engine, "win32")).toBe(back);
});

it("is not led astray by links that loop or dangle", async () => {
  const folder = scratch();
  for (const name of ["a", "b"]) symlinkSync(".", join(folder, name));
  symlinkSync("self.tf", join(folder, "self.tf"));
  symlinkSync("gone", join(folder, "dangling.tf"));
  writeFileSync(join(folder, "main.tf"), call("a", "./a") + call("b", "./b"));
  const workspace = new Workspace(disk, { folders: [toEnginePath(folder)] });
  await workspace.load();
  expect(workspace.analyseAll().map(({ report }) => report.problems)).toEqual([[]]);
});

it("reads a file whole, or its head", () => {
  const file = join(scratch(), "file");
  writeFileSync(file, "abcdef");
  expect(String(disk.read(toEnginePath(file)))).toBe("abcdef");
  expect(String(disk.read(toEnginePath(file), 2))).toBe("ab");
});

it("says why a file can't be read", () => {
  const folder = toEnginePath(scratch());
  expect(() => [...disk.chunks(`${folder}/gone`)]).toThrow("There is no such file.");
  expect(() => [...disk.chunks(folder)]).toThrow("This is a folder");
});
