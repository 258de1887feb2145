import { createHash } from "node:crypto";
import { ERROR, type Evaluated, UNKNOWN } from "../evaluated";
import { type Definition, type Library, onText } from "./definition";

/** RFC 9562 numbers its namespaces in the eighth digit. */
const NAMESPACES = new Map(
  Object.entries({ dns: 0, url: 1, oid: 2, x500: 4 }).map(([name, digit]) => [
    name,
    `6ba7b81${digit}-9dad-11d1-80b4-00c04fd430c8`,
  ]),
);
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const UUID_DIGITS = 32;

export const HASHES: Library = {
  md5: hashing("md5", "hex"),
  sha1: hashing("sha1", "hex"),
  sha256: hashing("sha256", "hex"),
  sha512: hashing("sha512", "hex"),
  base64sha256: hashing("sha256", "base64"),
  base64sha512: hashing("sha512", "base64"),
  uuidv5: onText(2, nameBasedUuid),
};

function hashing(algorithm: string, encoding: "hex" | "base64"): Definition {
  return onText(1, (text) => createHash(algorithm).update(text).digest(encoding));
}

function nameBasedUuid(namespace: string, name: string): string | Evaluated {
  const uuid = NAMESPACES.get(namespace) ?? namespace;
  // Terraform also reads a few rarer spellings.
  if (!UUID.test(uuid)) return uuid.length < UUID_DIGITS ? ERROR : UNKNOWN;
  const bytes = createHash("sha1").update(uuid.replaceAll("-", ""), "hex").update(name).digest();
  // The version, and then the variant.
  bytes.writeUInt8((bytes.readUInt8(6) & 0x0f) | 0x50, 6);
  bytes.writeUInt8((bytes.readUInt8(8) & 0x3f) | 0x80, 8);
  return bytes.toString("hex", 0, UUID_DIGITS / 2).replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}
