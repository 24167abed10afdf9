// Takes one part of a search at a time.
import { readFileSync } from "node:fs";
import { parentPort } from "node:worker_threads";
import { init, readLibsvm, searchSvm } from "../dist/index.js";

await init();
parentPort.on("message", ({ path, options }) => {
  const { x, y } = readLibsvm(readFileSync(path));
  parentPort.postMessage(searchSvm(x, y, options).best);
});
