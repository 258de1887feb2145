import { describe, expect, it } from "vitest";
import { plainText } from "../../server/src/base/text";
import { adviceOn, knownBug } from "../../server/src/facts/known-bugs";

const TYPE = "ciscoise_network_access_authorization_rules";
const CONDITION = ["parameters", 0, "rule", 0, "condition", 0];
const pinned = (version?: string) => (provider: string) => (provider === "ciscoise" ? version : undefined);
const find = (version?: string, path = [...CONDITION, "children", 1, "id"]) =>
  knownBug("drift/not-read-back", TYPE, path, pinned(version));

describe("knownBug", () => {
  it.each(["0.6.12", "0.6.12-beta", "0.6.14", "unreadable", undefined])("applies to version %s", (version) => {
    expect(find(version)?.fixedIn).toBe("0.6.15");
  });

  it.each(["0.6.9", "0.6.15", "0.6.15-beta", "0.10.0"])("doesn't apply to version %s", (version) => {
    expect(find(version)).toBeUndefined();
  });

  it("covers neither the enclosing block, nor a name that starts alike, nor another rule", () => {
    expect(find("0.6.14", CONDITION)).toBeUndefined();
    expect(find("0.6.14", [...CONDITION, "children_count"])).toBeUndefined();
    expect(knownBug("drift/reordered", TYPE, [...CONDITION, "children"], pinned())).toBeUndefined();
  });
});

describe("adviceOn", () => {
  const advice = (version?: string) => plainText(adviceOn(find(version)!, pinned(version)));

  it("says which version to move to", () => {
    expect(advice("0.6.14")).toContain("pins `ciscoise` at `0.6.14`: move to 0.6.15 or later");
  });

  it("names the fix without a lock file too", () => {
    expect(advice()).toContain("Version 0.6.15 of `ciscoise` fixes it.");
  });
});
