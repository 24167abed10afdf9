// Writes dist/site: the playground, the element's script, and the pages for iframes and for use offline.
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { root } from "../run.mjs";
import { buildChunks, ELEMENTS } from "./chunks.mjs";
import { writeElementModule } from "./element.mjs";
import { licences } from "./licences.mjs";
import { writeNotebook } from "./notebook.mjs";

const site = join(root, "dist/site");
const PAGES = ["index.html", "www/page/embed.html", "www/page/course.html"];
const SCRIPTS = {
  "page.js": "www/page/main.ts",
  "embed.js": "www/page/embed.ts",
  "margin-lab.js": ELEMENTS,
};

/** Either sequence would change how the HTML parser finds the script's end. */
const inlinable = (script) => script.replace(/<(?=\/script|!--)/gi, "\\x3c");

function inOneFile(script, notices) {
  return readFileSync(join(root, "index.html"), "utf8").replace(
    '<script src="page.js"></script>',
    () => `<script>${inlinable(script)}</script>\n<script type="text/plain">\n${notices}</script>`,
  );
}

/** `otherInputs` are the files that the npm package's other scripts were made from. */
export async function buildSite(quick, otherInputs) {
  const { chunks, inputs, neededBy, script } = await buildChunks(Object.values(SCRIPTS), quick);
  const notices = licences([...inputs, ...otherInputs]);
  rmSync(site, { recursive: true, force: true });
  mkdirSync(join(site, "chunks"), { recursive: true });
  for (const [name, code] of chunks) writeFileSync(join(site, "chunks", name), code);
  for (const [name, source] of Object.entries(SCRIPTS)) writeFileSync(join(site, name), await script(source));
  writeFileSync(join(site, "margin-lab-whole.js"), inlinable(await script(ELEMENTS, true)));
  for (const page of PAGES) copyFileSync(join(root, page), join(site, basename(page)));
  writeFileSync(join(site, "licences.txt"), notices);
  writeFileSync(join(site, "offline.html"), inOneFile(await script(SCRIPTS["page.js"], true), notices));
  await writeElementModule([...chunks.keys()], neededBy(ELEMENTS));
  await writeNotebook(neededBy(ELEMENTS));
}
