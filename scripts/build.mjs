// Writes dist/. --quick builds one lightly optimised module, for development; --no-wasm reuses the last one.
import { parseArgs } from "node:util";
import { buildApi } from "./build/api.mjs";
import { writeDeclarations } from "./build/declarations.mjs";
import { buildSite } from "./build/site.mjs";
import { buildWasm } from "./build/wasm.mjs";

const { values } = parseArgs({ options: { quick: { type: "boolean" }, "no-wasm": { type: "boolean" } } });

if (!values["no-wasm"]) buildWasm(values.quick);
await writeDeclarations();
await buildApi(values.quick);
await buildSite();
