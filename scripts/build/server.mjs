// Writes dist/serve.js, the package's command, with no dependency left to install.
import { build } from "esbuild";
import { root } from "../run.mjs";

export const buildServer = () =>
  build({
    absWorkingDir: root,
    entryPoints: ["scripts/serve.mjs"],
    outfile: "dist/serve.js",
    bundle: true,
    minify: true,
    platform: "node",
    format: "esm",
    mainFields: ["module", "main"],
  });
