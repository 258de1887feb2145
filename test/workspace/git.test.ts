import { expect, it } from "vitest";
import { FileStore } from "../../server/src/workspace/file-store";
import { gitTracking } from "../../server/src/workspace/git";
import { MemoryHost } from "./memory-host";

it.each([
  [{}, true],
  [{ "/r/a/.gitignore": "*.json" }, false],
  [{ "/r/.gitignore": "/plan.json" }, true],
  [{ "/r/.gitignore": "a/plan.json\r\n" }, false],
  [{ "/r/.gitignore": "*.JSON" }, true],
  [{ "/r/.gitignore": "*.json", "/r/a/.gitignore": "!plan.json" }, true],
  [{ "/r/.gitignore": "a/", "/r/a/.gitignore": "!plan.json" }, false],
  [{ "/r/.gitignore": "*.json", "/r/a/.git/HEAD": "" }, true],
])("with %j, git tracks /r/a/plan.json: %s", (files, isTracked) => {
  const host = new MemoryHost(files);
  expect(gitTracking(new FileStore(host), host)("/r/a/plan.json")).toBe(isTracked);
});
