// Trains on one file in a process of its own, and prints the seconds and the peak bytes that this took.
import { readFileSync } from "node:fs";
import * as api from "../dist/index.js";

const [trainer, path, options] = process.argv.slice(2);
await api.init();
const [idle, start] = [process.memoryUsage.rss(), performance.now()];
const { x, y } = api.readLibsvm(readFileSync(path));
const model = api[trainer](x, y, JSON.parse(options));
if (model.kind === "linear") JSON.stringify(model);
else model.toLibsvm();
const [seconds, bytes] = [(performance.now() - start) / 1000, process.resourceUsage().maxRSS * 1024 - idle];
console.log(JSON.stringify({ seconds, bytes }));
