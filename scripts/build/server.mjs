// Writes dist/serve.js, the package's command, with no dependency left to install.
import { build } from "esbuild";
import { root } from "../run.mjs";

/** Returns the files that it was made from. */
export async function buildServer() {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: ["scripts/serve.mjs"],
    outfile: "dist/serve.js",
    bundle: true,
    minify: true,
    platform: "node",
    format: "esm",
    mainFields: ["module", "main"],
    metafile: true,
  });
  return Object.keys(metafile.inputs);
}
