import { type FSWatcher, watch } from "node:fs";
import { posix } from "node:path";
import { toNativePath } from "../host/paths";
import type { Host } from "../workspace/host";
import { isUnder, upwards } from "../workspace/paths";

/** Who has to watch a folder: the editor, this server, or for one outside the workspace, this server if code is there. */
export type Coverage = "editor" | "server" | "outside";

/**
 * A disk that reports changes to what has been looked at. It starts to watch a folder just before the first look, so
 * that nothing slips between the two, and it never watches what the walk skips.
 */
export function watched(disk: Host, coverageOf: (folder: string) => Coverage, onChange: (path: string) => void): Host {
  const watchers = new Map<string, FSWatcher>();

  const onEvent = (path: string, event: string): void => {
    if (watchers.has(path)) {
      // Windows tells of a folder whenever something in it changes.
      if (event === "change") return;
      for (const [folder, watcher] of watchers) if (isUnder(path, folder) && watchers.delete(folder)) watcher.close();
    }
    onChange(path);
  };

  const tryToWatch = (folder: string): boolean => {
    if (watchers.has(folder)) return true;
    try {
      const watcher = watch(toNativePath(folder), { persistent: false }, (event, name) =>
        onEvent(posix.join(folder, name ?? ""), event),
      );
      watchers.set(
        folder,
        watcher.on("error", () => onEvent(folder, "rename")),
      );
      return true;
    } catch {
      // It doesn't exist, or the system has no watch left. Saving a file in the editor is still noticed.
      return false;
    }
  };

  return {
    ...disk,
    list(folder) {
      if (coverageOf(folder) !== "editor") tryToWatch(folder);
      return disk.list(folder);
    },
    stat(path) {
      upwards(posix.dirname(path)).some((folder) => coverageOf(folder) !== "server" || tryToWatch(folder));
      return disk.stat(path);
    },
  };
}
