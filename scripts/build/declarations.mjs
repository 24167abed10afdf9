// Asks the wasm module for every lab's settings, so that the page has its controls before any wasm has loaded.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { generated } from "./wasm.mjs";

async function instantiate() {
  const { createBindings } = await import(pathToFileURL(join(generated, "full/factory.js")));
  const wasm = createBindings();
  wasm.initSync({ module: readFileSync(join(generated, "full/bindings_bg.wasm")) });
  return wasm;
}

export const readDeclarations = async () => Object.fromEntries((await instantiate()).declarations());

/** The ids of each lab's exercises. */
export const readExercises = async () => Object.fromEntries((await instantiate()).exercises());

export async function writeDeclarations() {
  // Absent options are null here and undefined in the generated types, which no reader tells apart.
  const json = JSON.stringify(await readDeclarations(), (_, value) => value ?? undefined);
  const counts = Object.entries(await readExercises()).map(([lab, ids]) => [lab, ids.length]);
  writeFileSync(
    join(generated, "declarations.ts"),
    `import type { Declaration } from "./full/bindings";\n` +
      `export const declarations: Record<string, Declaration[]> = JSON.parse(${JSON.stringify(json)});\n` +
      `export const exerciseCounts: Record<string, number> = ${JSON.stringify(Object.fromEntries(counts))};\n`,
  );
}
