#!/usr/bin/env node
// `npx marginlab [--port N]`. The build bundles this into dist/serve.js, beside the site.
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { serve } from "./server.mjs";

const USUAL_PORT = 8080;
const USAGE = "Usage: marginlab [--port N]\nServes the Marginlab playground on this computer.";

async function start() {
  const { values } = parseArgs({
    options: { port: { type: "string" }, help: { type: "boolean", short: "h" } },
  });
  if (values.help) return console.log(USAGE);
  const site = fileURLToPath(new URL("site", import.meta.url));
  const port = values.port ?? process.env.PORT;
  const server = port ? serve(site, Number(port)) : serve(site, USUAL_PORT).catch(() => serve(site));
  console.log(`Marginlab is at ${(await server).url}`);
}

start().catch((error) => {
  console.error(`${error.message}\n${USAGE}`);
  process.exitCode = 1;
});
