// The layouts of `formatdate`.
import { ERROR, type Evaluated, UNKNOWN } from "../evaluated";

export interface Moment {
  /** In nanoseconds since 1970. */
  readonly time: bigint;
  /** Of its time zone, in minutes. */
  readonly offset: number;
}

export const NANOSECONDS = 1_000_000_000n;

const MONTHS = "January February March April May June July August September October November December".split(" ");
const WEEKDAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");
/** Two quotes, quoted text, a run of one letter, or any other character. */
const TOKEN = /''|'((?:[^']|'')+)'(?!')|([a-zA-Z])\2*|./gs;

/** A date whose UTC fields are what a clock in the moment's zone shows. */
export function clockOf({ time, offset }: Moment): Date {
  const seconds = time / NANOSECONDS - (time % NANOSECONDS < 0n ? 1n : 0n);
  return new Date((Number(seconds) + offset * 60) * 1000);
}

/** Where there is no text to give, it gives the call's result. */
export function formatTime(layout: string, moment: Moment): string | Evaluated {
  const fields = fieldsOf(clockOf(moment), moment.offset);
  let text = "";
  for (const [token, quoted, letter] of layout.matchAll(TOKEN)) {
    if (token === "'") return UNKNOWN;
    const part = letter ? fields[token] : (quoted ?? token).replaceAll("''", "'");
    if (part === undefined) return ERROR;
    text += part;
  }
  return text;
}

function fieldsOf(clock: Date, offset: number): Partial<Record<string, string>> {
  const [year, hour] = [clock.getUTCFullYear(), clock.getUTCHours()];
  const [month, weekday] = [MONTHS[clock.getUTCMonth()], WEEKDAYS[clock.getUTCDay()]];
  const zone = [(offset < 0 ? "-" : "+") + padded(Math.trunc(Math.abs(offset) / 60)), padded(Math.abs(offset) % 60)];
  const numeric = (letter: string, number: number): Record<string, string> => ({
    [letter]: String(number),
    [letter + letter]: padded(number),
  });
  return {
    YYYY: padded(year, 4),
    YY: padded(year % 100),
    MMMM: month,
    MMM: month?.slice(0, 3),
    ...numeric("M", clock.getUTCMonth() + 1),
    ...numeric("D", clock.getUTCDate()),
    EEEE: weekday,
    EEE: weekday?.slice(0, 3),
    ...numeric("h", hour),
    ...numeric("H", hour % 12 || 12),
    AA: hour < 12 ? "AM" : "PM",
    aa: hour < 12 ? "am" : "pm",
    ...numeric("m", clock.getUTCMinutes()),
    ...numeric("s", clock.getUTCSeconds()),
    ZZZZZ: zone.join(":"),
    ZZZZ: zone.join(""),
    ZZZ: offset === 0 ? "UTC" : zone.join(""),
    Z: offset === 0 ? "Z" : zone.join(":"),
  };
}

function padded(number: number, width = 2): string {
  return String(number).padStart(width, "0");
}
