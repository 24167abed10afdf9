// Reads one table in a process of its own, and prints the CPU seconds and the peak bytes that this took.
import { readFileSync } from "node:fs";
import { init, readTable } from "../dist/index.js";

await init();
const file = readFileSync(process.argv[2]);
// Once on a few rows, so that compiling the code is not counted.
readTable(file.subarray(0, file.indexOf(10, 500_000)));
const [idle, start] = [process.memoryUsage.rss(), process.cpuUsage()];
readTable(file);
const { user, system } = process.cpuUsage(start);
console.log(
  JSON.stringify({ seconds: (user + system) / 1e6, bytes: process.resourceUsage().maxRSS * 1024 - idle }),
);
