// The file of remembered plans, as data and as text. docs/remembered-plans.md describes it.
import { createHmac, randomBytes } from "node:crypto";

const KIND = "driftlens-history";
const FORMAT = 1;
const KEY_BYTES = 32;
/** 96 bits, in base64url. */
const HASH_LENGTH = 16;
const HASH = /^[\w-]{16}$/;
const KEY = /^[\w-]{43}$/;

export interface History {
  readonly key: string;
  /** Oldest first. */
  readonly plans: readonly PlanRecord[];
}

export type Hashes = Readonly<Record<string, string>>;

/** Each string in it is a keyed hash, but for `form`, and the attribute names in a resource's `identity`. */
export interface PlanRecord {
  readonly root: string;
  readonly workspace?: string;
  /** In milliseconds since 1970. */
  readonly time: number;
  /** The time is Terraform's own, and not a file's. */
  readonly isDated: boolean;
  readonly form: "json" | "text";
  /** What it doesn't list has no diff. */
  readonly isWhole: boolean;
  /** Of its addresses and actions. */
  readonly outline: string;
  /** Values by names. */
  readonly variables: Hashes;
  /** By their addresses. */
  readonly resources: Readonly<Record<string, ResourceRecord>>;
}

export interface ResourceRecord {
  readonly identity: Hashes;
  /** No other environment has an object of this identity. */
  readonly isUnique: boolean;
  /** By their paths. */
  readonly diffs: Readonly<Record<string, DiffRecord>>;
  /** The values that the refresh found and the state lacked, each with its path. */
  readonly outside: readonly string[];
}

export interface DiffRecord {
  /** Of the remote and the planned value. */
  readonly values: string;
  /** Of the same as plan text would draw them, where that differs. */
  readonly inText?: string;
  /** The planned value with its path, if finding it in a later state would show an apply. */
  readonly asked?: string;
  /** The time of a plan that had this diff too, and whose apply it survived. */
  readonly survived?: number;
}

export type Hash = (...parts: readonly string[]) => string;

export function hashWith(key: string): Hash {
  const bytes = Buffer.from(key, "base64url");
  return (...parts) =>
    createHmac("sha256", bytes).update(JSON.stringify(parts)).digest("base64url").slice(0, HASH_LENGTH);
}

export function newHistory(): History {
  return { key: randomBytes(KEY_BYTES).toString("base64url"), plans: [] };
}

/** Its message is a sentence for the user, and quotes nothing from the file. */
export class HistoryError extends Error {
  constructor(
    readonly file: string,
    message: string,
    /** The fault is in what the file holds, so a new file would do. */
    readonly isInContent = false,
  ) {
    super(message);
  }
}

export function formatHistory({ key, plans }: History): string {
  const lines = plans.map((plan) => JSON.stringify(plan)).join(",\n");
  return `{"kind":"${KIND}","format":${FORMAT},"key":"${key}","plans":[\n${lines}\n]}\n`;
}

/** An empty file, as `mktemp` makes it, has nothing to lose. */
export function parseHistory(file: string, text: string | undefined): History | undefined {
  if (text === undefined || text === "") return undefined;
  const refusal = (message: string): HistoryError => new HistoryError(file, message, true);
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    throw refusal("This history is damaged: it is cut off, or is not JSON.");
  }
  if (!isObject(data) || data.kind !== KIND) throw refusal("This file is not a history of driftlens, or is damaged.");
  const { format, key, plans } = data;
  if (Number.isSafeInteger(format) && Number(format) > FORMAT)
    throw refusal(
      `This history has format ${Number(format)}, from a newer driftlens. This one reads format ${FORMAT}.`,
    );
  if (format !== FORMAT) throw refusal("This history is damaged: its format is missing or not valid.");
  if (typeof key !== "string" || !KEY.test(key)) throw refusal("This history is damaged: its key is not valid.");
  if (!Array.isArray(plans)) throw refusal("This history is damaged: it has no list of plans.");
  if (plans.every(isPlan)) return { key, plans };
  throw refusal(`This history is damaged: its plan ${plans.findIndex((plan) => !isPlan(plan)) + 1} is not valid.`);
}

function isPlan(data: unknown): data is PlanRecord {
  return (
    isObject(data) &&
    isHash(data.root) &&
    (data.workspace === undefined || isHash(data.workspace)) &&
    isTime(data.time) &&
    typeof data.isDated === "boolean" &&
    (data.form === "json" || data.form === "text") &&
    typeof data.isWhole === "boolean" &&
    isHash(data.outline) &&
    isTableOf(data.variables, isHash) &&
    isTableOf(data.resources, isResource)
  );
}

function isResource(data: unknown): boolean {
  return (
    isObject(data) &&
    isTableOf(data.identity, isHash) &&
    typeof data.isUnique === "boolean" &&
    isTableOf(data.diffs, isDiff) &&
    Array.isArray(data.outside) &&
    data.outside.every(isHash)
  );
}

function isDiff(data: unknown): boolean {
  return (
    isObject(data) &&
    isHash(data.values) &&
    (data.inText === undefined || isHash(data.inText)) &&
    (data.asked === undefined || isHash(data.asked)) &&
    (data.survived === undefined || isTime(data.survived))
  );
}

function isObject(data: unknown): data is Record<string, unknown> {
  return typeof data === "object" && data !== null && !Array.isArray(data);
}

function isTableOf(data: unknown, isEntry: (entry: unknown) => boolean): boolean {
  return isObject(data) && Object.values(data).every(isEntry);
}

function isHash(data: unknown): boolean {
  return typeof data === "string" && HASH.test(data);
}

function isTime(data: unknown): boolean {
  return typeof data === "number" && !Number.isNaN(new Date(data).getTime());
}
