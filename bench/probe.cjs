// Preloaded into a measured process, to tell the benchmark what it uses.
const { existsSync, readFileSync, writeSync } = process.getBuiltinModule("node:fs");

/** On Linux, `maxRSS` is at least what the parent had when it started this process. */
function peakKilobytes() {
  if (!existsSync("/proc/self/status")) return process.resourceUsage().maxRSS;
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1]);
}

function cpuMilliseconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

const { isMainThread, BroadcastChannel } = process.getBuiltinModule("node:worker_threads");

function liveMegabytes() {
  // On the command line, the flag would make V8 refuse every cache of bytecode, Node's own too.
  process.getBuiltinModule("node:v8").setFlagsFromString("--expose-gc");
  process.getBuiltinModule("node:vm").runInNewContext("gc")();
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / 2 ** 20;
}

if (!isMainThread) {
  const channel = new BroadcastChannel("memory");
  channel.onmessage = () => channel.postMessage(liveMegabytes());
} else if (process.send) {
  // The server's worker has a heap of its own.
  const channel = new BroadcastChannel("memory");
  channel.onmessage = ({ data }) => process.send(data + liveMegabytes());
  process.on("message", () => channel.postMessage("measure"));
} else {
  process.on("exit", () => writeSync(3, JSON.stringify({ cpu: cpuMilliseconds(), memory: peakKilobytes() / 1024 })));
}
