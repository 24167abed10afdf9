// Writes dist/. --quick builds one lightly optimised module, for development; --no-wasm reuses the last one.
import { parseArgs } from "node:util";
import { buildApi } from "./build/api.mjs";
import { buildWasm } from "./build/wasm.mjs";

const { values } = parseArgs({ options: { quick: { type: "boolean" }, "no-wasm": { type: "boolean" } } });

if (!values["no-wasm"]) buildWasm("full", values.quick);
await buildApi(values.quick);
