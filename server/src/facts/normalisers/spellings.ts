// Names, addresses and encodings.
import { lastName } from "../../base/path";
import { isDescriptive, wordsMatcher } from "../attribute-roles";
import { byForm, type Normaliser, type Site } from "./normaliser";

const HOST_NAME = /^(\*\.)?([a-z0-9_]([a-z0-9_-]*[a-z0-9])?\.)+[a-z][a-z0-9-]*\.?$/i;
const AZURE_ID = /^\/subscriptions\/[\da-f-]{36}(\/|$)/i;
const HEX_ID = /^([\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|([\da-f]{2}[:-]){5,}[\da-f]{2})$/i;

const isCredential = wordsMatcher("password passphrase secret token credential");
const isFileLike = wordsMatcher("path file filename key object prefix handler class url uri command arg entrypoint");
const isFreeText = wordsMatcher("content value data pattern query body text");
const isOftenFolded = wordsMatcher("host hostname domain domain_name fqdn cname dns_name server_name policies");
const isCaseBlind = wordsMatcher("email location region protocol mac mac_address fingerprint thumbprint");
const isAccount = wordsMatcher("username login");
const isKeyText = wordsMatcher("public_key ssh_key key_data certificate cert pem chain ca csr");

function isPlain({ path, isUserData }: Site): boolean {
  return !isUserData && !isCredential(lastName(path));
}

export const letterCase: Normaliser = {
  difference: "upper and lower case",
  appliesTo: isPlain,
  isSame(remote, planned, { path, isNormalised }) {
    if (remote.toLowerCase() !== planned.toLowerCase()) return false;
    const name = lastName(path);
    if (AZURE_ID.test(remote) || HEX_ID.test(remote)) return true;
    // Thousandths against millions.
    if (/^[\d.]+m$/i.test(remote)) return false;
    if (HOST_NAME.test(remote) && /^(value|content|target|records?)$/.test(name)) return isNormalised;
    if (isFileLike(name) || isFreeText(name) || isDescriptive(path) || remote.includes("/")) return false;
    if (isCaseBlind(name) || (isNormalised && isAccount(name))) return true;
    // An API that folds case gives one case throughout. Any other change of case is a person's.
    const isFolded = remote === remote.toLowerCase() || remote === remote.toUpperCase();
    return isFolded && (isOftenFolded(name) || isNormalised);
  },
};

export const azureIdCase: Normaliser = {
  ...letterCase,
  isSame: byForm((text) => (AZURE_ID.test(text) ? text.toLowerCase() : undefined)),
};

export const trailingDot: Normaliser = {
  difference: "the dot that ends a host name",
  appliesTo: (site) => isPlain(site) && !isFileLike(lastName(site.path)),
  // An MX or SRV record has numbers before its host.
  isSame: (remote, planned) =>
    remote.endsWith(".") !== planned.endsWith(".") &&
    HOST_NAME.test(remote.replace(/^(\d+ )+/, "")) &&
    remote.replace(/\.$/, "").toLowerCase() === planned.replace(/\.$/, "").toLowerCase(),
};

export const outerSpace: Normaliser = {
  difference: "white space at the ends, such as a final newline",
  appliesTo: (site) => isPlain(site) && (site.isNormalised || isKeyText(lastName(site.path))),
  isSame: byForm((text) => text.trim()),
};

export const lineEndings: Normaliser = {
  difference: "line endings",
  appliesTo: (site) => isPlain(site) && (site.isNormalised || isKeyText(lastName(site.path))),
  isSame: byForm((text) => text.replaceAll("\r\n", "\n").trim()),
};

export const ipForm: Normaliser = {
  difference: "the way that the IP address is written",
  appliesTo: isPlain,
  isSame: byForm((text) => {
    const [, address = "", bits] = /^([\da-f:.]+)(?:\/(\d+))?$/i.exec(text) ?? [];
    if (/^\d+(\.\d+){3}$/.test(address)) return `${address}/${bits ?? 32}`;
    const url = `http://[${address}]`;
    return URL.canParse(url) ? `${new URL(url).hostname}/${bits ?? 128}` : undefined;
  }),
};

export const base64: Normaliser = {
  difference: "base64 encoding",
  appliesTo: (site) => isPlain(site) && site.isNormalised,
  isSame(remote, planned) {
    const bare = (text: string): string => text.replace(/\s|=+\s*$/g, "");
    const encoded = (text: string): string => bare(Buffer.from(text).toString("base64"));
    const isRewrapped =
      /^[\w+/]{40,}$/.test(bare(remote)) && bare(remote) === bare(planned) && !/ /.test(remote + planned);
    return isRewrapped || (remote !== "" && (bare(remote) === encoded(planned) || encoded(remote) === bare(planned)));
  },
};
