// The npm package as a person gets it: packed, and installed outside the checkout.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { root } from "../../scripts/run.mjs";

const folder = mkdtempSync(join(tmpdir(), "marginlab-"));
const inFolder = (program, args, input) =>
  execFileSync(program, args, { cwd: folder, encoding: "utf8", input, stdio: "pipe" });
const runModule = (code) => inFolder(process.execPath, ["--input-type=module"], code);

before(() => {
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  inFolder("npm", ["pack", root, "--ignore-scripts"]);
  inFolder("npm", [
    "install",
    "--offline",
    "--no-audit",
    `./${readdirSync(folder).find((name) => name.endsWith(".tgz"))}`,
  ]);
});
after(() => rmSync(folder, { recursive: true }));

test("it trains a model in Node", () => {
  const printed = runModule(`import { init, trainSvm } from "marginlab";
    await init();
    console.log(trainSvm([[0], [2]], ["no", "yes"], { kernel: "linear" }).predict([[1.5], [0.5]]).join());`);
  assert.equal(printed, "yes,no\n");
});

test("its types accept a right call and refuse a wrong one", () => {
  writeFileSync(
    join(folder, "use.ts"),
    `import { type Label, trainSvm } from "marginlab";
    export const labels: Label[] = trainSvm([[0], [2]], [0, 1], { kernel: "rbf" }).predict([[1]]);
    // @ts-expect-error
    trainSvm([[0], [2]], [0, 1], { kernel: "cubic" });`,
  );
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  assert.equal(
    inFolder(process.execPath, [tsc, "--strict", "--noEmit", "--module", "nodenext", "use.ts"]),
    "",
  );
});

test("its command serves the playground", async (context) => {
  const server = spawn(join(folder, "node_modules/.bin/marginlab"), ["--port", "0"]);
  context.after(() => server.kill());
  const [url] = String(await once(server.stdout, "data")).match(/http:\S+/);
  assert.match(await (await fetch(url)).text(), /<title>Marginlab/);
  assert.equal((await fetch(`${url}margin-lab.js`)).status, 200);
});

test("its notices cover the libraries, fonts and data that it ships", () => {
  const notices = readFileSync(join(folder, "node_modules/marginlab/dist/site/licences.txt"), "utf8");
  const expected = [
    /^lit-html \d/m,
    /^idb-keyval \d/m,
    /^sirv \d/m,
    /^nalgebra \d/m,
    /TERMS AND CONDITIONS FOR USE/,
    /Zalando SE.*Permission is hereby granted/,
    /Adobe.*Reserved Font Name/,
  ];
  for (const pattern of expected) assert.match(notices, new RegExp(pattern, "ms"));
});

for (const page of ["README.md", ...readdirSync(join(root, "docs")).map((name) => `docs/${name}`)]) {
  const examples = page.endsWith(".md")
    ? [...readFileSync(join(root, page), "utf8").matchAll(/^```js\n(.*?)^```/gms)]
    : [];
  for (const [index, [, code]] of examples.entries()) {
    test(`example ${index + 1} of ${page} prints what its comments say`, () => {
      const said = Array.from(code.matchAll(/console\.log.*; \/\/ (.*)$/gm), ([, value]) => `${value}\n`);
      assert.equal(runModule(code), said.join(""));
    });
  }
}
