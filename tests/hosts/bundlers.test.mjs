// The npm tarball in an application, through Vite and esbuild.
import assert from "node:assert/strict";
import { join } from "node:path";
import { before, test } from "node:test";
import { npmTool } from "../../scripts/host-tools.mjs";
import { root } from "../../scripts/run.mjs";
import { driveLab, usePlayground } from "../e2e/support.mjs";
import { assertComputes, project, TWO_POINTS } from "./support.mjs";

const site = usePlayground();
const vite = [process.execPath, join(npmTool("vite", "8.4.6"), "bin/vite.js")];

const markup = (script) =>
  `<!doctype html><script type="module" src="${script}"></script><output></output><margin-lab ${TWO_POINTS}></margin-lab>`;

const source = (wasm) => `import "marginlab/element";
import { entropy, init } from "marginlab";
import wasm from "${wasm}";
init(wasm).then(() => { document.querySelector("output").value = entropy([4, 2, 1, 1]); });`;

const app = project({
  "package.json": '{ "type": "module" }',
  "index.html": markup("./for-vite.js"),
  "for-vite.js": source("marginlab/marginlab.wasm?url"),
  "for-esbuild.js": source("marginlab/marginlab.wasm"),
  "out/index.html": markup("./for-esbuild.js"),
});

before(() => {
  app.run(["npm", "pack", root, "--ignore-scripts"]);
  app.run(["npm", "install", "--offline", "--no-audit", app.find(".tgz")]);
});

async function assertWorks(url) {
  const page = await site.newPage();
  await page.goto(url);
  assert.equal(await page.locator("output", { hasText: /./ }).innerText(), "1.75");
  await assertComputes(driveLab(page));
  // The worker's source is taken from functions that the bundler has rewritten.
  assert.equal(page.workers().length, 1);
  const fetched = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  assert.deepEqual(
    fetched.filter((name) => /\/(readers|workbench)-/.test(name)),
    [],
  );
}

test("Vite's dev server", async () => assertWorks(await app.start([...vite, "--host", "127.0.0.1"])));

test("Vite's build", async () => {
  app.run([...vite, "build"]);
  await assertWorks(await app.serve("dist"));
});

test("esbuild", async () => {
  const options = [
    "--bundle",
    "--minify",
    "--format=esm",
    "--splitting",
    "--loader:.wasm=file",
    "--outdir=out",
  ];
  app.run([join(root, "node_modules/.bin/esbuild"), "for-esbuild.js", ...options]);
  await assertWorks(await app.serve("out"));
});
