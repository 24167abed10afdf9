// Follows docs/adding-a-lab.md in a copy of the checkout, as a new contributor would.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/run.mjs";
import { serve } from "../../scripts/server.mjs";
import { driveLab, usePlayground } from "../e2e/support.mjs";

const site = usePlayground();
const guide = readFileSync(join(root, "docs/adding-a-lab.md"), "utf8");
const block = (language) => guide.split(`\`\`\`${language}\n`)[1].split("```")[0];
const quoted = (start) => guide.split("`").find((text) => text.startsWith(start));

test("the guide's lab builds, passes the type check and computes", async (context) => {
  const copy = mkdtempSync(join(tmpdir(), "marginlab-"));
  context.after(() => rmSync(copy, { recursive: true }));
  for (const name of readdirSync(root)) {
    if (![".git", "dist", "node_modules", "target"].includes(name))
      cpSync(join(root, name), join(copy, name), { recursive: true });
  }
  symlinkSync(join(root, "node_modules"), join(copy, "node_modules"), "junction");
  const insertBefore = (path, place, text) => {
    const source = readFileSync(join(copy, path), "utf8");
    writeFileSync(join(copy, path), source.replace(place, `${text}\n${place}`));
  };

  writeFileSync(join(copy, "src/labs/coin.rs"), block("rust"));
  insertBefore("src/labs/mod.rs", "pub mod svm;", `${quoted("#[cfg")} ${quoted("pub mod")}`);
  insertBefore("src/labs/mod.rs", "visitor.visit::<entropy", quoted("visitor.visit"));
  writeFileSync(join(copy, "www/labs/coin.ts"), block("ts"));
  insertBefore("www/labs/registry.ts", 'lab("entropy"', quoted('lab("coin"'));

  // The checkout's build folder has the dependencies compiled already.
  const env = { CARGO_TARGET_DIR: join(root, "target"), ...process.env };
  for (const command of [["scripts/build.mjs", "--quick"], ["node_modules/typescript/bin/tsc"]])
    execFileSync(process.execPath, command, { cwd: copy, env, encoding: "utf8", stdio: "pipe" });

  const server = await serve(join(copy, "dist/site"));
  context.after(() => server.close());
  const page = await site.newPage();
  await page.goto(`${server.url}#/coin`);
  const lab = driveLab(page);
  assert.equal(await lab.stat("Variance"), "0.25");
  await lab.press("A trick coin");
  assert.equal(await lab.stat("Variance"), "0");
});
