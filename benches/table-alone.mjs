// Reads one table in a process of its own, and prints what this costs.
import { readFileSync } from "node:fs";
import { init, readTable } from "../dist/index.js";
import { printCost } from "./alone.mjs";

await init();
const file = readFileSync(process.argv[2]);
// Once on a few rows, so that compiling the code is not counted.
readTable(file.subarray(0, file.indexOf(10, 500_000)));
printCost(() => readTable(file));
