// Compiles the crate to www/generated/<engine>/: the module, its bindings and their types.
import { createHash } from "node:crypto";
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { output, root, run } from "../run.mjs";
import { ensureWasmTarget, wasmBindgenFolder, wasmTarget } from "../toolchain.mjs";

export const generated = join(root, "www/generated");

function compile(engine, quick) {
  const messages = output("cargo", [
    ...["rustc", "--lib", "--crate-type", "cdylib", "--target", wasmTarget],
    "--message-format=json-render-diagnostics",
    ...(engine === "full"
      ? ["--profile", quick ? "dev" : "release"]
      : ["--profile", "starter", "--no-default-features"]),
  ]);
  return messages
    .trim()
    .split("\n")
    .flatMap((line) => JSON.parse(line).filenames ?? [])
    .findLast((file) => file.endsWith(".wasm"));
}

/** Bindings hold one instance each, so they are wrapped in a function: a trap is mended by calling it again. */
function writeFactory(folder) {
  const bindings = readFileSync(join(folder, "bindings.js"), "utf8");
  const { code } = transformSync(bindings, { format: "iife", globalName: "bindings" });
  writeFileSync(
    join(folder, "factory.js"),
    `export function createBindings() {\n${code}return bindings;\n}\n`,
  );
  writeFileSync(
    join(folder, "factory.d.ts"),
    'export function createBindings(): typeof import("../full/bindings");\n',
  );
}

function buildEngine(engine, quick) {
  const folder = join(generated, engine);
  const compiled = compile(engine, quick);
  // wasm-opt is slow, so a module that has not changed is left as it is.
  const stamp = join(folder, "source.sha256");
  const hash = createHash("sha256").update(readFileSync(compiled)).digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === hash) return;
  rmSync(stamp, { force: true });
  run(join(wasmBindgenFolder(), "wasm-bindgen"), [
    ...[compiled, "--out-dir", folder, "--out-name", "bindings"],
    ...["--target", "web", "--omit-default-module-path", "--remove-producers-section"],
  ]);
  if (!quick) {
    console.log(`Optimising the ${engine} module`);
    const wasm = join(folder, "bindings_bg.wasm");
    run(process.execPath, ["node_modules/binaryen/bin/wasm-opt", "-O2", "--strip-debug", wasm, "-o", wasm]);
  }
  writeFactory(folder);
  writeFileSync(stamp, hash);
}

/** A quick build skips the slow optimisations, and lets the full module stand in for the starter. */
export function buildWasm(quick) {
  ensureWasmTarget();
  buildEngine("full", quick);
  if (quick) cpSync(join(generated, "full"), join(generated, "starter"), { recursive: true });
  else buildEngine("starter", quick);
}
