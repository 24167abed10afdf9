// The notices that travel with the built site, the npm package and the wheel.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { output, root } from "../run.mjs";
import { wasmTarget } from "../toolchain.mjs";

/** With the copyright that each font file states, where its package names the distributor instead. */
const FONTS = {
  "@fontsource-variable/source-sans-3":
    "© 2023 Adobe (http://www.adobe.com/), with Reserved Font Name ‘Source’",
  "@fontsource/source-serif-4":
    "© 2014 - 2021 Adobe Systems Incorporated (http://www.adobe.com/), with Reserved Font Name ‘Source’",
  "@fontsource/stix-two-math": undefined,
};

const read = (...path) => readFileSync(resolve(root, ...path), "utf8").trim();

/** The Apache licence names no holder, so it is given once for all. */
const isApache = (text) => /^Apache License\s+Version 2\.0/.test(text);

const noticesIn = (folder) =>
  readdirSync(folder, { withFileTypes: true })
    .filter((file) => file.isFile() && /^(licen[cs]e|copying|copyright|notice)/i.test(file.name))
    .map(({ name }) => read(folder, name))
    .filter((text) => !isApache(text));

function npmPackages(inputs) {
  const folders = inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  return [...new Set(folders)].sort().map((folder) => {
    const { name, version, license } = JSON.parse(read(folder, "package.json"));
    return { title: `${name} ${version}: ${license}`, notices: noticesIn(resolve(root, folder)) };
  });
}

function crates() {
  const tree = ["--workspace", "--target", wasmTarget, "--edges", "normal,no-proc-macro", "--prefix", "none"];
  const linked = new Set(output("cargo", ["tree", ...tree]).match(/^\S+ v\S+/gm));
  const { packages } = JSON.parse(
    output("cargo", ["metadata", "--format-version", "1", "--filter-platform", wasmTarget]),
  );
  return packages
    .filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
    .map(({ name, version, license, manifest_path }) => ({
      title: `${name} ${version}: ${license}`,
      notices: noticesIn(dirname(manifest_path)),
    }));
}

/** Libraries whose notices are the same share one copy. */
function sections(libraries) {
  const titlesByText = new Map();
  for (const { title, notices } of libraries) {
    const text = notices.join("\n\n");
    titlesByText.set(text, [...(titlesByText.get(text) ?? []), title]);
  }
  return [...titlesByText].map(([text, titles]) => `${titles.join("\n")}\n\n${text}`.trim());
}

function font([name, copyright]) {
  const text = read(join("node_modules", name, "LICENSE"));
  return `${name}\n\n${copyright ? text.replace(/.*/, copyright) : text}`;
}

/** `inputs` are the files that the scripts were bundled from. */
export const licences = (inputs) =>
  `${[
    `Marginlab, under this licence or Apache-2.0\n\n${read("LICENSE-MIT")}`,
    `Apache-2.0, for Marginlab and every library below that names it\n\n${read("LICENSE-APACHE")}`,
    read("docs/data.md"),
    `Fashion-MNIST\n\n${read("data/fashion-LICENSE.txt")}`,
    ...Object.entries(FONTS).map(font),
    ...sections([...npmPackages(inputs), ...crates()]),
  ].join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
