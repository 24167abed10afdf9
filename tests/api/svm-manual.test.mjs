// Each line of the manual's examples that prints says in a comment what it prints.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/run.mjs";

const examples = [...readFileSync(join(root, "docs/svm.md"), "utf8").matchAll(/^```js\n(.*?)^```/gms)];

for (const [index, [, input]] of examples.entries()) {
  test(`example ${index + 1} of docs/svm.md prints what it says`, () => {
    const said = Array.from(input.matchAll(/^console\.log.*; \/\/ (.*)$/gm), ([, value]) => value);
    const printed = execFileSync(process.execPath, ["--input-type=module"], {
      cwd: root,
      encoding: "utf8",
      input,
    });
    assert.deepEqual(printed.trimEnd().split("\n"), said);
  });
}
