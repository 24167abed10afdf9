import { buildApi } from "./api.mjs";
import { writeDeclarations } from "./declarations.mjs";
import { buildServer } from "./server.mjs";
import { buildSite } from "./site.mjs";
import { writeSpeeches } from "./speeches.mjs";
import { buildWasm } from "./wasm.mjs";

export async function buildAll({ quick, wasm }) {
  if (wasm) buildWasm(quick);
  await writeDeclarations();
  writeSpeeches();
  await buildApi(quick);
  await buildSite();
  await buildServer();
}
