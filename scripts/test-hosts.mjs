// `npm run test:hosts [-- NAME…]`: the built package in real notebooks, site builders and bundlers.
// Each file of tests/hosts installs what it drives. With no names, all run but those that compile the Rust afresh.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { root, run, stop } from "./run.mjs";

const ONLY_BY_NAME = ["git"];

const { values, positionals } = parseArgs({
  options: { "no-build": { type: "boolean" } },
  allowPositionals: true,
});
const all = readdirSync(join(root, "tests/hosts")).flatMap(
  (file) => /^(.+)\.test\.mjs$/.exec(file)?.[1] ?? [],
);
const unknown = positionals.find((name) => !all.includes(name));
if (unknown) stop(`There is no host test "${unknown}". They are: ${all.join(", ")}.`);
const names = positionals.length > 0 ? positionals : all.filter((name) => !ONLY_BY_NAME.includes(name));

if (!values["no-build"]) run(process.execPath, ["scripts/build.mjs"]);
// One at a time, since several may install the same tool.
run(process.execPath, [
  ...["--test", "--test-concurrency=1", "--test-reporter=spec"],
  ...names.map((name) => `tests/hosts/${name}.test.mjs`),
]);
