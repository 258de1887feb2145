// Samples mark what must be masked with «…». All else must stay.
import { credentialsIn, evidentCredentialsIn } from "../../server/src/detect/scan";
import { logOf } from "./samples";

export const unmarked = (sample: string) => sample.replace(/[«»]/g, "");

/** The sample as the scanner would have marked it. */
export function remarked(sample: string) {
  const text = unmarked(sample);
  return credentialsIn(text).reduceRight(
    (result, { start, end }) => `${result.slice(0, start)}«${result.slice(start, end)}»${result.slice(end)}`,
    text,
  );
}

export function reported(sample: string) {
  const text = unmarked(sample);
  return evidentCredentialsIn(text).map(({ start, end }) => text.slice(start, end));
}

const eachLine = (text: string, rewrite: (line: string) => string) => text.split("\n").map(rewrite).join("\n");

/** The ways in which a text reaches a file. */
export const FRAMES: Record<string, (text: string) => string> = {
  "as it is": (text) => text,
  "behind a log's prefix": (text) => logOf(...text.split("\n")),
  "in a log field of several lines": (text) =>
    `${logOf("sent: tf_rpc=Apply")}  body=\n${eachLine(text, (line) => `  | ${line}`)}\n   tf_req_id=7 @module=acme\n`,
  "in a CI job, with CRLF": (text) => eachLine(text, (line) => `plan\tApply\t2026-03-10T08:41:07.1130000Z ${line}\r`),
  "in a coloured diagnostic": (text) => eachLine(text, (line) => `\u001b[31m│\u001b[0m \u001b[0m${line}`),
  "in a line of TF_LOG=json": (text) => JSON.stringify({ "@level": "debug", "@message": text, "@module": "acme" }),
  "quoted twice": (text) =>
    logOf(`failed: detail=${JSON.stringify(`400: ${JSON.stringify({ sent: text })}`)} tf_rpc=Apply`),
};
