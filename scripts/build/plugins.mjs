// The special imports of www/assets.d.ts, and TeX.
import { readFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { root } from "../run.mjs";
import { subset } from "./fonts.mjs";
import { compileTex } from "./tex.mjs";

/** One file and all that it imports, minified. */
export async function bundleText(path) {
  const { outputFiles } = await build({
    entryPoints: [path],
    bundle: true,
    minify: true,
    write: false,
    target: "es2022",
  });
  return outputFiles[0].text;
}

const ASSETS = {
  packed: (path) => gzipSync(readFileSync(join(root, path)), { level: 9 }).toString("base64"),
  source: (path) => bundleText(join(root, path)),
  font: async (name) => (await subset(name)).toString("base64"),
};

export const assets = {
  name: "assets",
  setup({ onResolve, onLoad }) {
    for (const [namespace, make] of Object.entries(ASSETS)) {
      onResolve({ filter: new RegExp(`^${namespace}:`) }, ({ path, resolveDir }) => {
        const name = path.slice(namespace.length + 1);
        return { namespace, path: name.startsWith(".") ? relative(root, resolve(resolveDir, name)) : name };
      });
      onLoad({ filter: /./, namespace }, async ({ path }) => ({
        contents: await make(path),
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
};
