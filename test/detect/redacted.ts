// Redacts a file that has no root module.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { NO_KNOWLEDGE } from "../../server/src/redact/knowledge";
import { redact } from "../../server/src/redact/redact";

export const PLACEHOLDER = /REDACTED-[a-f\d]{12}/g;

export async function bytesOf(redaction: AsyncIterable<Uint8Array>) {
  const pieces = [];
  for await (const piece of redaction) pieces.push(piece);
  return Buffer.concat(pieces);
}

export const redactedBytes = (bytes: Uint8Array, name: string, salt = "salt") =>
  bytesOf(redact({ open: () => [bytes], file: `/${name}`, knowledge: NO_KNOWLEDGE, salt: Buffer.from(salt) }));

export const redacted = async (text: string, name = "-", salt?: string) =>
  (await redactedBytes(Buffer.from(text), name, salt)).toString();

/** What Terraform and OpenTofu made of `recorded/main.tf`, and a part of the AWS provider's log against moto. */
export const recorded = (name: string) => readFileSync(join(import.meta.dirname, "recorded", name), "utf8");
