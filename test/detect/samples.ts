// Made-up secrets. Those in a real token's format are put together here, so that no file holds one.
export const PASSWORD = "Gt7!mQ2vRx9#Lk4w";
export const KEY = "b7Hs2Kd9Wf4Lq6Zx1Cv8Nm3T";
export const OTHER_KEY = "Wn9eCt4iBy7oHk2aP3xV";

export const filler = (length: number) => (KEY + OTHER_KEY).repeat(10).slice(0, length);
export const base64 = (text: string) => Buffer.from(text).toString("base64");

export const GITHUB_TOKEN = ["ghp", filler(36)].join("_");
export const KEY_LINES = [filler(64), filler(70).slice(6), "Zx1Cv8=="];
export const PRIVATE_KEY = ["BEGIN", "END"]
  .map((edge) => `-----${edge} RSA PRIVATE KEY-----`)
  .join(`\n${KEY_LINES.join("\n")}\n`);

export const logOf = (...lines: string[]) =>
  lines.map((line) => `2026-03-10T08:41:07.113Z [DEBUG] provider.terraform-provider-acme: ${line}\n`).join("");

export const textPlan = (...diff: string[]) =>
  `Terraform will perform the following actions:\n\n${diff.join("\n")}\n\nPlan: 1 to add, 0 to change, 0 to destroy.\n`;
