// Asks the wasm module for every lab's settings, so that the page has its controls before any wasm has loaded.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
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

/** Each lab's declarations are a module of their own, so that a page downloads only those that it shows. */
export async function writeDeclarations() {
  const folder = join(generated, "declared");
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  const labs = Object.entries(await readDeclarations());
  for (const [lab, declarations] of labs) {
    // Absent options are null here and undefined in the generated types, which no reader tells apart.
    const json = JSON.stringify(declarations, (_, value) => value ?? undefined);
    writeFileSync(join(folder, `${lab}.ts`), `export default JSON.parse(${JSON.stringify(json)});\n`);
  }
  const loaders = labs.map(([lab]) => `["${lab}", () => import("./declared/${lab}")]`);
  const counts = Object.entries(await readExercises()).map(([lab, ids]) => [lab, ids.length]);
  writeFileSync(
    join(generated, "declarations.ts"),
    `import type { Declaration } from "./full/bindings";
const loaders = new Map<string, () => Promise<{ default: Declaration[] }>>([${loaders}]);
export const loadDeclarations = async (lab: string) => (await loaders.get(lab)?.())?.default ?? [];
export const exerciseCounts: Record<string, number> = ${JSON.stringify(Object.fromEntries(counts))};
`,
  );
}
