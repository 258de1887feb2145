// The functions that divide a range of IP addresses.
import { fromByteArray, IPv4, IPv6 } from "ipaddr.js";
import { ERROR, type Evaluated, makeString, UNKNOWN } from "../evaluated";
import { NUMBER, STRING, type Type } from "../types";
import { type Definition, digitsOf, type Library, makeStrings, textOf } from "./definition";

interface Network {
  readonly first: bigint;
  /** Of the prefix. */
  readonly length: bigint;
  /** Of an address. */
  readonly bits: bigint;
}

const CIDR = /^([\da-f:.]+)\/(\d+)$/i;
const MOST_NEW_BITS = 32n;

export const NETWORKS: Library = {
  cidrhost: onNetwork([NUMBER], (network, [host = 0n]) => {
    const size = sizeOf(network);
    return host >= size || host < -size ? ERROR : makeString(addressOf(network, host < 0n ? size + host : host));
  }),
  cidrnetmask: onNetwork([], (network) =>
    network.bits === 32n ? makeString(addressOf({ ...network, first: (1n << 32n) - sizeOf(network) })) : ERROR,
  ),
  cidrsubnet: onNetwork([NUMBER, NUMBER], (network, [newBits = 0n, index = 0n]) => {
    if (newBits < 0n || index < 0n) return UNKNOWN;
    const subnet = { ...network, length: network.length + newBits };
    return subnet.length > subnet.bits || index >> newBits ? ERROR : makeString(cidrOf(subnet, index * sizeOf(subnet)));
  }),
  cidrsubnets: { ...onNetwork([], consecutiveSubnets), rest: NUMBER },
};

function onNetwork(numbers: readonly Type[], compute: (network: Network, integers: bigint[]) => Evaluated): Definition {
  return {
    parameters: [STRING, ...numbers],
    apply([prefix, ...rest]) {
      const [text, digits] = [textOf(prefix), rest.map(digitsOf)];
      const network = parseNetwork(text);
      // Terraform takes an IPv4 address within an IPv6 one now for the one kind, and now for the other.
      if (text.includes(":") && (text.includes(".") || (network && network.first >> 48n === 0n))) return UNKNOWN;
      if (!network) return /[\da-f]{5}/i.test(text) ? UNKNOWN : ERROR;
      return digits.some((number) => number.includes(".")) ? ERROR : compute(network, digits.map(BigInt));
    },
  };
}

/** Each starts at the first multiple of its size that is free. */
function consecutiveSubnets(network: Network, allNewBits: readonly bigint[]): Evaluated {
  // At the lowest address, Terraform's search for the first subnet wraps round.
  if (network.first === 0n) return UNKNOWN;
  const subnets: string[] = [];
  let free = 0n;
  for (const newBits of allNewBits) {
    const subnet = { ...network, length: network.length + newBits };
    if (newBits < 1n || newBits > MOST_NEW_BITS || subnet.length > subnet.bits) return ERROR;
    const size = sizeOf(subnet);
    const offset = ((free + size - 1n) / size) * size;
    free = offset + size;
    if (free > sizeOf(network)) return ERROR;
    subnets.push(cidrOf(subnet, offset));
  }
  return makeStrings(subnets);
}

function parseNetwork(text: string): Network | undefined {
  const [, address = "", prefix = "0"] = CIDR.exec(text) ?? [];
  const bytes = bytesOf(address);
  if (!bytes || Number(prefix) > bytes.length * 8) return undefined;
  const [length, bits] = [BigInt(prefix), BigInt(bytes.length * 8)];
  const number = bytes.reduce((total, byte) => (total << 8n) | BigInt(byte), 0n);
  return { first: (number >> (bits - length)) << (bits - length), length, bits };
}

function bytesOf(address: string): number[] | undefined {
  if (address.includes(":")) return IPv6.isValid(address) ? IPv6.parse(address).toByteArray() : undefined;
  // To Terraform, a leading zero doesn't mean octal.
  const decimal = address.replace(/(?<=^|\.)0+(?=\d)/g, "");
  return IPv4.isValidFourPartDecimal(decimal) ? IPv4.parse(decimal).toByteArray() : undefined;
}

function sizeOf({ length, bits }: Network): bigint {
  return 1n << (bits - length);
}

function addressOf({ first, bits }: Network, offset = 0n): string {
  const hex = (first + offset).toString(16).padStart(Number(bits) / 4, "0");
  const address = fromByteArray([...Buffer.from(hex, "hex")]);
  return address instanceof IPv6 ? address.toRFC5952String() : address.toString();
}

function cidrOf(network: Network, offset: bigint): string {
  return `${addressOf(network, offset)}/${String(network.length)}`;
}
