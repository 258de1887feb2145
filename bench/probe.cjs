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

if (process.send) {
  process.on("message", () => {
    globalThis.gc();
    const { heapUsed, external } = process.memoryUsage();
    process.send((heapUsed + external) / 2 ** 20);
  });
} else {
  process.on("exit", () => writeSync(3, JSON.stringify({ cpu: cpuMilliseconds(), memory: peakKilobytes() / 1024 })));
}
