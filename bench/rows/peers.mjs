import { spawnSync } from "node:child_process";
import { note, ratio } from "../figures.mjs";
import { inTurn, timed } from "../measure.mjs";
import { checkArguments } from "./check.mjs";

/** The options keep each off the network, and have it exit 0 whatever it finds. */
const PEERS = {
  tflint: ["--recursive", "--force"],
  trivy: ["config", "--quiet", "--skip-check-update", "--skip-version-check", "--disable-telemetry", "."],
  checkov: ["--directory", ".", "--framework", "terraform", "--quiet", "--skip-download", "--soft-fail"],
};

const isOnPath = (program) => spawnSync(program, ["--help"], { stdio: "ignore" }).error === undefined;

export const peers = {
  title: "check with no plan on terraform-aws-eks, against other linters",
  async measure({ eks: cwd, rounds }) {
    if (cwd === undefined) return [note("Skipped: name a checkout with --eks FOLDER.")];
    const present = Object.keys(PEERS).filter(isOnPath);
    const [own] = await inTurn(rounds, () => timed(process.execPath, checkArguments("."), { cwd }));
    // One of them takes over a minute, so each runs once.
    return Object.entries(PEERS).map(([program, args]) =>
      present.includes(program)
        ? ratio(`time, against ${program}`, "ms", own.time, timed(program, args, { cwd }).time, 0.2)
        : note(`Skipped: ${program} is not on the PATH.`),
    );
  },
};
