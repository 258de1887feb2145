// What the tests of masking share: an output mask over files in memory, and all that a report can be made to say.
import { SecretSearch } from "../../server/src/detect/known/secret-search";
import { withBundled } from "../../server/src/facts/bundled/schema";
import { NO_SCHEMA, type Schema } from "../../server/src/facts/schema";
import { readSchema } from "../../server/src/facts/schema-reader";
import { Config } from "../../server/src/modules/config";
import { readPlanDocument } from "../../server/src/plan/read";
import { OutputMask } from "../../server/src/report/output-mask";
import { type Checked, type Files, memoryFiles, ROOT } from "../support/engine";

export async function gateOver(files: Files, documents: Files = {}, schema = NO_SCHEMA) {
  const read = Object.entries(documents).map(([name, text]) =>
    readPlanDocument(`${ROOT}/${name}`, [Buffer.from(text)]),
  );
  const code = new Config(ROOT, memoryFiles(files));
  return new OutputMask(new SecretSearch({ code, schema: withBundled(schema), documents: await Promise.all(read) }));
}

/** A schema with the one type `acme_app`. */
export function schemaOf(block: object) {
  const provider = { resource_schemas: { acme_app: { version: 0, block } } };
  const text = JSON.stringify({ format_version: "1.0", provider_schemas: { "example.net/acme/acme": provider } });
  return readSchema("schema.json", Buffer.from(text)) as Schema;
}

/** The report, and the answer to every question about it. */
export function everythingIn({ report, details, files }: Checked) {
  const attributes = report.plan?.changes.flatMap((change) => change.attributes) ?? [];
  return JSON.stringify([
    report,
    report.findings.map((finding) => details.fixesOf(finding)),
    attributes.map((one) => [
      details.reasonOf(one),
      details.evidenceOf(one),
      details.valuesOf(one, "line"),
      details.valuesOf(one, "full"),
    ]),
    Object.keys(files).map((name) => details.excerpt(`${ROOT}/${name}`, 0, 1000)),
  ]);
}
