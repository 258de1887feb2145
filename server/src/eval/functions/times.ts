// The functions on timestamps.
import { ERROR, type Evaluated, makeNumber, UNKNOWN } from "../evaluated";
import { type Library, onText } from "./definition";
import { clockOf, formatTime, type Moment, NANOSECONDS } from "./format-time";

const TIMESTAMP = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.(\d+))?(?:Z|([+-])([01]\d|2[0-3]):([0-5]\d))$/;
/** Go reads a few more forms than RFC 3339 has, and Terraform's functions don't agree on them. */
const NEARLY_TIMESTAMP = /^\d{4}-\d\d-\d\dT\d\d?:\d\d:\d\d[.,Z+-]/;
const DURATION_PART = /(\d*)(?:\.(\d*))?([^\d.]+)/gy;
const UNITS = new Map<string, bigint>([
  ["ns", 1n],
  ...["us", "\u00b5s", "\u03bcs"].map((name) => [name, 1000n] as const),
  ["ms", 1_000_000n],
  ["s", NANOSECONDS],
  ["m", 60n * NANOSECONDS],
  ["h", 3600n * NANOSECONDS],
]);
const LONGEST_DURATION = 2n ** 63n - 1n;
const LONGEST_TEXT = 100;

export const TIMES: Library = {
  formatdate: onText(2, (layout, timestamp) => withMoment(timestamp, (moment) => formatTime(layout, moment))),
  timeadd: onText(2, (timestamp, duration) => withMoment(timestamp, (moment) => add(moment, duration))),
  timecmp: {
    ...onText(2, (one, other) =>
      withMoment(one, (first) =>
        withMoment(other, (second) => makeNumber(Math.sign(Number(first.time - second.time)))),
      ),
    ),
    isPartial: true,
  },
};

function withMoment(timestamp: string, use: (moment: Moment) => string | Evaluated): string | Evaluated {
  const [, clock, fraction = "", sign = "+", hours = 0, minutes = 0] = TIMESTAMP.exec(timestamp) ?? [];
  if (!clock) return NEARLY_TIMESTAMP.test(timestamp) ? UNKNOWN : ERROR;
  const date = new Date(`${clock}Z`);
  // JavaScript rolls 30 February over into March.
  if (Number.isNaN(date.getTime()) || !date.toISOString().startsWith(clock)) return ERROR;
  const offset = (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
  const seconds = BigInt(date.getTime() / 1000 - offset * 60);
  return use({ time: seconds * NANOSECONDS + BigInt(fraction.padEnd(9, "0").slice(0, 9)), offset });
}

function add({ time, offset }: Moment, duration: string): string | Evaluated {
  const length = parseDuration(duration);
  if (typeof length !== "bigint") return length;
  const later = { time: time + length, offset };
  const year = clockOf(later).getUTCFullYear();
  return year < 0 || year > 9999 ? UNKNOWN : formatTime("YYYY-MM-DD'T'hh:mm:ssZ", later);
}

/** In nanoseconds. Where there are none to give, it gives the call's result. */
function parseDuration(text: string): bigint | Evaluated {
  const unsigned = text.replace(/^[+-]/, "");
  if (unsigned === "0") return 0n;
  if (unsigned.length > LONGEST_TEXT) return UNKNOWN;
  let [total, end] = [0n, 0];
  for (const [part, whole = "", fraction = "", name = ""] of unsigned.matchAll(DURATION_PART)) {
    const [unit, scale] = [UNITS.get(name), 10n ** BigInt(fraction.length)];
    if (!unit || whole + fraction === "") return ERROR;
    if (unit % scale !== 0n) return UNKNOWN;
    total += BigInt(whole + fraction) * (unit / scale);
    end += part.length;
  }
  if (end === 0 || end < unsigned.length) return ERROR;
  return total > LONGEST_DURATION ? UNKNOWN : text.startsWith("-") ? -total : total;
}
