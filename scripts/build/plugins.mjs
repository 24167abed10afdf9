// The special imports of www/assets.d.ts, and TeX.

import { readFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import zopfli from "@gfx/zopfli";
import { build } from "esbuild";
import { root } from "../run.mjs";
import { subset } from "./fonts.mjs";
import { compileTex } from "./tex.mjs";

/** One file and all that it imports, minified. */
async function bundleText(path) {
  const { outputFiles } = await build({
    entryPoints: [path],
    bundle: true,
    minify: true,
    write: false,
    target: "es2022",
  });
  return outputFiles[0].text;
}

/** Zopfli saves 7% of a module, at six seconds a megabyte. The small ones are those with the tightest limits. */
const MOST_ZOPFLI_BYTES = 800_000;

async function pack(path, quick) {
  const bytes = readFileSync(join(root, path));
  const isWorthZopfli = !quick && path.endsWith(".wasm") && bytes.length < MOST_ZOPFLI_BYTES;
  const packed = isWorthZopfli
    ? await zopfli.gzipAsync(bytes, { numiterations: 1 })
    : gzipSync(bytes, { level: quick ? 1 : 9 });
  return Buffer.from(packed).toString("base64");
}

const ASSETS = {
  packed: pack,
  source: (path) => bundleText(join(root, path)),
  font: async (name) => (await subset(name)).toString("base64"),
};

export const assets = (quick) => ({
  name: "assets",
  setup({ onResolve, onLoad }) {
    for (const [namespace, make] of Object.entries(ASSETS)) {
      onResolve({ filter: new RegExp(`^${namespace}:`) }, ({ path, resolveDir }) => {
        const name = path.slice(namespace.length + 1);
        return { namespace, path: name.startsWith(".") ? relative(root, resolve(resolveDir, name)) : name };
      });
      onLoad({ filter: /./, namespace }, async ({ path }) => ({
        contents: await make(path, quick),
        loader: "text",
      }));
    }
    onLoad({ filter: /\.css$/ }, async ({ path }) => ({ contents: await bundleText(path), loader: "text" }));
    onLoad({ filter: /\.ts$/ }, ({ path }) => {
      const code = readFileSync(path, "utf8");
      return /\b(math|equation|tex)`/.test(code)
        ? { contents: compileTex(code, path), loader: "ts" }
        : undefined;
    });
  },
});
