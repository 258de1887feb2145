import { bugReportOn } from "../../api/engine";
import { findingAt } from "../finding-targets";
import { byGravity } from "../report-index";
import type { Session } from "../session";
import { type Instance, squigglesOn } from "../squiggles";
import { pathOf } from "../uris";
import { type Command, Declined } from "./command";

export function bugReport(session: Session): Command<"bugReport"> {
  return async (target) => {
    const found =
      "key" in target ? await findingAt(target, session) : await gravestOn(target.uri, target.line, session);
    if (!found) throw new Declined("There is no finding here. Put the cursor on a line that driftlens underlines.");
    return { text: bugReportOn(found.finding, found.result), languageId: "markdown" };
  };
}

async function gravestOn(uri: string, line: number, { analyser }: Session): Promise<Instance | undefined> {
  const file = pathOf(uri) ?? "";
  const instances = squigglesOn([line, line], file, await analyser.resultsFor(file)).map(([first]) => first);
  return instances.sort((a, b) => byGravity(a.finding, b.finding))[0];
}
