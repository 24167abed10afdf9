// Trains on one file in a process of its own, and prints the seconds and the peak bytes that this took.
import { readFileSync } from "node:fs";
import { init, readLibsvm, trainLinear, trainSvm } from "../dist/index.js";

const [trainer, path, options] = process.argv.slice(2);
await init();
const [idle, start] = [process.memoryUsage.rss(), performance.now()];
const { x, y } = readLibsvm(readFileSync(path));
const model = { trainLinear, trainSvm }[trainer](x, y, JSON.parse(options));
if (model.kind === "linear") JSON.stringify(model);
else model.toLibsvm();
const [seconds, bytes] = [(performance.now() - start) / 1000, process.resourceUsage().maxRSS * 1024 - idle];
console.log(JSON.stringify({ seconds, bytes }));
