// Writes dist/element.js, which gives a bundler both elements, and the site's chunks to split off as it likes.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { root } from "../run.mjs";

const pathOf = (chunk) => JSON.stringify(`./site/chunks/${chunk}`);

export async function writeElementModule(all, first) {
  const later = all.filter((chunk) => !first.includes(chunk));
  const contents = `${first.map((chunk) => `import ${pathOf(chunk)};`).join("\n")}
    import { start } from "./www/start/module";
    start("${first[0]}", { ${later.map((chunk) => `"${chunk}": () => import(${pathOf(chunk)})`)} });`;
  await build({
    stdin: { contents, resolveDir: root },
    outfile: join(root, "dist/element.js"),
    bundle: true,
    format: "esm",
    target: "es2022",
    external: ["./site/*"],
  });
  writeFileSync(join(root, "dist/element.d.ts"), "export {};\n");
}
