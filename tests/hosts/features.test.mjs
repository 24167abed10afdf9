// Works out the oldest browsers that will do, from what the code uses and MDN's data on who has it.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import ts from "typescript";
import { npmTool } from "../../scripts/host-tools.mjs";
import { root } from "../../scripts/run.mjs";

const read = (...path) => readFileSync(join(...path), "utf8");
const mdn = JSON.parse(read(npmTool("@mdn/browser-compat-data", "8.1.9"), "data.json"));

/** A browser that lacks one of these loses only a nicety. */
const OPTIONAL = [
  "box-decoration-break",
  "overflow-anchor",
  "print-color-adjust",
  "scrollbar-width",
  "text-wrap",
  "user-select",
];

function* inStyles() {
  const folder = join(root, "www/styles");
  const css = readdirSync(folder)
    .map((name) => read(folder, name))
    .join("")
    .replace(/\/\*.*?\*\//gs, "");
  const { properties, selectors, types } = mdn.css;
  const all = (pattern) => [...css.matchAll(pattern)].map(([, name]) => name);
  for (const name of all(/^\s+([a-z][a-z-]+):\s/gm)) yield [name, properties[name]];
  for (const name of all(/:([a-z][a-z-]+)/g)) yield [`:${name}`, selectors[name]];
  for (const name of all(/[\s(]([a-z-]+)\(/g)) yield [`${name}()`, types[name] ?? types.color[name]];
  for (const name of all(/@([a-z-]+)/g)) yield [`@${name}`, mdn.css["at-rules"][name]];
  if (/:nth-child\(\w+ of/.test(css)) yield [":nth-child(of)", selectors["nth-child"].of_syntax];
}

/** TypeScript knows which of the platform's interfaces each name belongs to. */
function* inScripts() {
  const { options, fileNames } = ts.parseJsonConfigFileContent(
    JSON.parse(read(root, "tsconfig.json")),
    ts.sys,
    root,
  );
  const program = ts.createProgram(fileNames, options);
  const checker = program.getTypeChecker();
  const known = { ...mdn.api, ...mdn.javascript.builtins };
  function* within(node) {
    if (ts.isIdentifier(node) && !ts.isPartOfTypeNode(node)) {
      const declaration = checker.getSymbolAtLocation(node)?.declarations?.[0];
      if (declaration && program.isSourceFileDefaultLibrary(declaration.getSourceFile())) {
        const owner = declaration.parent.name?.text.replace(/^Readonly|Constructor$/, "");
        const members =
          known[owner] ??
          (ts.isPropertyAccessExpression(node.parent) && known[node.parent.expression.getText()]);
        const feature = members
          ? (members[node.text] ?? members[`${node.text}_static`])
          : !owner && known[node.text];
        yield [owner ? `${owner}.${node.text}` : node.text, feature];
      }
    }
    for (const child of node.getChildren()) yield* within(child);
  }
  for (const name of fileNames.filter((name) => !name.includes("/generated/")))
    yield* within(program.getSourceFile(name));
}

/** When a browser first had it under its own name, even in part. */
function since({ __compat }, browser) {
  const plain = [__compat.support[browser]]
    .flat()
    .filter((entry) => !entry.flags && !entry.prefix && !entry.alternative_name);
  return Math.min(
    ...plain.map(({ version_added }) => Number(String(version_added).replace("≤", "")) || Infinity),
  );
}

test("the stated browsers are the oldest that have every feature in use", () => {
  const used = [
    ...inStyles(),
    ...inScripts(),
    ["SIMD", mdn.webassembly["fixed-width-SIMD"]],
    ["MathML", mdn.mathml.elements.math],
  ];
  const needed = [
    ...new Map(used.filter(([name, feature]) => feature?.__compat && !OPTIONAL.includes(name))),
  ];
  assert.ok(needed.length > 300);
  const limits = ["Chrome", "Firefox", "Safari"].map((browser) => {
    const versions = needed.map(([name, feature]) => [since(feature, browser.toLowerCase()), name]);
    const [[version, name]] = versions.sort(([a], [b]) => b - a);
    return { oldest: `${browser} ${version}`, name };
  });
  const sentence = limits.map(({ oldest }) => oldest).join(", ");
  for (const path of [
    "README.md",
    "index.html",
    "www/page/embed.html",
    "www/start/browser.ts",
    "docs/embedding.md",
  ])
    assert.ok(
      read(root, path).includes(sentence),
      `${path} should say ${sentence}, for ${limits.map(({ name }) => name)}`,
    );
});
