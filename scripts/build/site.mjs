// Writes dist/site: the playground, the element's script, and the pages for iframes and for use offline.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../run.mjs";
import { buildChunks } from "./chunks.mjs";

const site = join(root, "dist/site");
const ENTRIES = { "page.js": "www/page/main.ts", "margin-lab.js": "www/element/margin-lab.ts" };

export async function buildSite() {
  const { chunks, entry } = await buildChunks(Object.values(ENTRIES));
  rmSync(site, { recursive: true, force: true });
  mkdirSync(join(site, "chunks"), { recursive: true });
  for (const [name, code] of chunks) writeFileSync(join(site, "chunks", name), code);
  for (const [name, source] of Object.entries(ENTRIES)) writeFileSync(join(site, name), await entry(source));
  writeFileSync(join(site, "index.html"), readFileSync(join(root, "index.html")));
}
