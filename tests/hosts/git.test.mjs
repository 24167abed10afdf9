// Installs the last commit from its git URL, which compiles everything. CARGO_TARGET_DIR saves the dependencies.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { root } from "../../scripts/run.mjs";
import { driveLab, usePlayground } from "../e2e/support.mjs";
import { assertComputes, project } from "./support.mjs";

const site = usePlayground();
const environment = { CARGO_TARGET_DIR: process.env.CARGO_TARGET_DIR ?? join(root, "target") };
const app = project({ "package.json": '{ "type": "module" }' });
const commit = app.run(["git", "-C", root, "rev-parse", "HEAD"]).trim();
const repository = `git+${pathToFileURL(join(root, ".")).href.replace(/\/$/, "")}`;

test("npm installs a package that computes and serves the playground", async () => {
  app.run(["npm", "install", "--no-audit", `${repository}#${commit}`], environment);
  const code = 'import { entropy, init } from "marginlab"; await init(); console.log(entropy([4, 2, 1, 1]));';
  assert.equal(app.run([process.execPath, "--input-type=module", "--eval", code]), "1.75\n");
  const url = await app.start([join(app.folder, "node_modules/.bin/marginlab"), "--port", "0"]);
  const page = await site.newPage();
  await page.goto(`${url}#/svm?kernel=linear&c=10&points=0,0,0;2,0,1`);
  await assertComputes(driveLab(page));
});

test("pip installs a package that passes its tests", () => {
  const python = join(app.folder, "venv/bin/python");
  app.run(["python3", "-m", "venv", "venv"]);
  app.run(
    [python, "-m", "pip", "install", "pandas", `${repository}@${commit}#subdirectory=python`],
    environment,
  );
  assert.doesNotThrow(() =>
    app.run([python, "-B", "-m", "unittest", "discover", join(root, "python/tests")]),
  );
});
