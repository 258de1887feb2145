// Ties each HTTP response in a log to its request, to tell which messages belong to a call to a secret store.
import { STORE_CALLS, type StoreCall } from "../../facts/secret-stores";
import { type Dump, dumpsIn, HEADINGS } from "./dumps";

export interface Message extends Dump {
  /** The stores that it may be a call to. Several requests may be waiting when a response comes. */
  readonly calls: readonly StoreCall[];
  /** It is known to carry a store's settings, and no payload. */
  readonly isAboutSettings: boolean;
  /** The words of the log that say so. */
  readonly signs: readonly string[];
}

interface Waiting {
  readonly request: Message;
  readonly id: string | undefined;
  /** How many responses have come since. */
  waited: number;
}

/** The fields that name a call follow its body in some logs, so both ends of a long message are searched. */
const SEARCHED = 1 << 14;
const TRANSACTION = /(?:tf_http_trans_id\W{1,3}|\[)([\da-f]{8}-[\da-f-]{27})/;
const NAMES_ITS_CALL =
  /^.{0,400}(?:Response for https?:|DEBUG: Response \w+\/|HTTP Response Received.{0,4000}rpc\.method)/;
const PATH = /\/v1\/[^\s"]{0,200}[\s"]?/;
/** A request that has had no answer after so many others have is taken to have failed. */
const LONGEST_WAIT = 64;

export class Exchanges {
  readonly #messages: Message[] = [];
  /** The requests to stores that may have had no answer yet. */
  #waiting: Waiting[] = [];
  /** To any server. */
  #unanswered = 0;

  constructor(private readonly text: string) {
    for (const dump of dumpsIn(text)) {
      const words = bothEndsOf(text, dump);
      const [message, id] = [messageOf(dump, words), TRANSACTION.exec(words)?.[1]];
      this.#messages.push(
        dump.side === "request" ? this.#ask(message, id) : this.#answer(message, id, NAMES_ITS_CALL.test(words)),
      );
    }
  }

  messageAt(at: number): Message | undefined {
    let [low, high] = [0, this.#messages.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#messages[middle]?.end ?? Infinity) <= at) low = middle + 1;
      else high = middle;
    }
    const message = this.#messages[low];
    return message && message.heading <= at ? message : undefined;
  }

  /** A few lines of log, after which a reader knows what this one does at the end of its text. */
  recap(): string {
    const last = this.messageAt(this.text.length - 1);
    const isAsking = last?.side === "request";
    const asked = this.#waiting.filter(({ request }) => request !== last);
    const others = Math.max(0, this.#unanswered - asked.length + (last ? (isAsking ? -1 : 1) : 0));
    const lines = [
      ...asked.map(({ request, id }) => `${HEADINGS.request} ${request.signs.join(" ")} [${id ?? ""}]`),
      ...Array.from({ length: others }, () => HEADINGS.request),
    ];
    const open = last ? `${HEADINGS[last.side]} ${last.signs.join(" ")}\n` : "";
    return lines.map((line) => `${line}\n${HEADINGS.end}\n`).join("") + open;
  }

  #ask(request: Message, id: string | undefined): Message {
    this.#unanswered = Math.min(this.#unanswered + 1, LONGEST_WAIT);
    if (request.signs.length > 0) this.#waiting = [...this.#waiting.slice(-LONGEST_WAIT), { request, id, waited: 0 }];
    return request;
  }

  /** With no id or URL to go by, a response may answer any request that is waiting. */
  #answer(response: Message, id: string | undefined, namesItsCall: boolean): Message {
    const asked = this.#waiting.find((other) => id !== undefined && other.id === id);
    const requests = (asked ? [asked] : namesItsCall ? [] : this.#waiting).map(({ request }) => request);
    const isTied = requests.length === 1 && (asked !== undefined || this.#unanswered === 1);
    this.#unanswered = Math.max(0, this.#unanswered - 1);
    this.#waiting = this.#waiting.filter(
      (other) => other !== asked && this.#unanswered > 0 && ++other.waited < LONGEST_WAIT,
    );
    if (isTied && requests[0]?.isAboutSettings) return { ...response, calls: [], signs: [], isAboutSettings: true };
    const calls = [...new Set([response, ...requests].flatMap((message) => message.calls))];
    const signs = [
      ...new Set([response, ...requests].flatMap((message) => (message.isAboutSettings ? [] : message.signs))),
    ];
    return { ...response, calls, signs, isAboutSettings: false };
  }
}

function bothEndsOf(text: string, { start, end }: Dump): string {
  return end - start <= 2 * SEARCHED
    ? text.slice(start, end)
    : text.slice(start, start + SEARCHED) + text.slice(end - SEARCHED, end);
}

/** Only the first path is the request's own. Its body may speak of others. */
function messageOf(dump: Dump, words: string): Message {
  const named = STORE_CALLS.filter(({ sign }) => sign.test(words));
  const path = named.length > 0 && dump.side === "request" ? (PATH.exec(words)?.[0] ?? "") : "";
  const calls = named.filter(({ unless }) => unless?.test(path) !== true);
  const signs = named.map(({ sign }) => sign.exec(words)?.[0] ?? "");
  const isAboutSettings = calls.length < named.length;
  return { ...dump, calls, isAboutSettings, signs: isAboutSettings ? [path.replace('"', " "), ...signs] : signs };
}
