import { expect, onTestFinished, test, vi } from "vitest";
import { throwIfCancelled } from "../../server/src/base/cancellation";
import { Inbox } from "../../server/src/lsp/inbox";
import { Scheduler } from "../../server/src/lsp/scheduler";

const EDIT = { jsonrpc: "2.0", method: "textDocument/didChange" };
const HOVER = { jsonrpc: "2.0", method: "textDocument/hover", id: 1 };

/** Each attempt is work of 400 ms, during which the other thread sends a message. */
function setUp() {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const sender = new Inbox();
  const inbox = new Inbox(sender.memory);
  const scheduler = new Scheduler(inbox);
  return (priority, message) => {
    const result = scheduler.attempt(priority, () => {
      sender.willSend(message);
      vi.advanceTimersByTime(400);
      throwIfCancelled();
      return "done";
    });
    inbox.willHandle(message);
    return result ?? "cancelled";
  };
}

test.each([
  ["foreground", EDIT, "cancelled"],
  ["background", EDIT, "cancelled"],
  ["foreground", HOVER, "done"],
  ["background", HOVER, "cancelled"],
])("%s work that meets %j is %s", (priority, message, outcome) => {
  expect(setUp()(priority, message)).toBe(outcome);
});

test("requests can't starve background work, and edits still cancel it", () => {
  const attempt = setUp();
  const outcomes = (messages) => messages.map((message) => attempt("background", message)).join(" ");
  expect(outcomes([HOVER, HOVER, HOVER, HOVER])).toBe("cancelled cancelled cancelled done");
  expect(outcomes([HOVER, HOVER, HOVER, EDIT])).toBe("cancelled cancelled cancelled cancelled");
});
