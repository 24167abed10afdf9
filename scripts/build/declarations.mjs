// Asks the wasm module for every lab's settings, so that the page has its controls before any wasm has loaded.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { generated } from "./wasm.mjs";

export async function readDeclarations() {
  const { createBindings } = await import(pathToFileURL(join(generated, "full/factory.js")));
  const wasm = createBindings();
  wasm.initSync({ module: readFileSync(join(generated, "full/bindings_bg.wasm")) });
  return Object.fromEntries(wasm.declarations());
}

export async function writeDeclarations() {
  // Absent options are null here and undefined in the generated types, which no reader tells apart.
  const json = JSON.stringify(await readDeclarations(), (_, value) => value ?? undefined);
  writeFileSync(
    join(generated, "declarations.ts"),
    `import type { Declaration } from "./full/bindings";\n` +
      `export const declarations: Record<string, Declaration[]> = JSON.parse(${JSON.stringify(json)});\n`,
  );
}
