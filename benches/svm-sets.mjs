// The data of the SVM benchmarks, as LIBSVM files.
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { readLibsvm } from "../dist/index.js";
import { dataFile, scratchFile } from "./harness.mjs";
import { uniform } from "./samples.mjs";

export const REAL_VALUED = [
  { name: "svmguide1", file: "svmguide1", c: 2, gamma: 2, scale: true },
  { name: "satimage", file: "satimage.scale", c: 8, gamma: 1 },
  { name: "letter", file: "letter.scale", c: 8, gamma: 2 },
];
/** Their features are stored as bits, which flatters the solver. */
export const TWO_VALUED = [
  { name: "dna", file: "dna.scale", c: 8, gamma: 1 / 64 },
  { name: "a9a", file: "a9a", c: 1, gamma: 0.05 },
];

/** With six digits, as svm-scale writes them. */
const pair = (col, value) => `${col + 1}:${+value.toPrecision(6)}`;

/** A line from a label and `[column, value]` entries in any order, at length 1. */
function unitLine(label, entries) {
  const length = Math.hypot(...entries.map(([, value]) => value));
  const pairs = entries.sort(([a], [b]) => a - b).map(([col, value]) => pair(col, value / length));
  return `${label} ${pairs.join(" ")}\n`;
}

/** The training and test files of a set, scaled beforehand where it needs that. */
export function files({ file, scale }) {
  const raw = [file, `${file}.t`].map((name) => dataFile(`svm/${name}`));
  if (!scale) return raw;
  const parts = raw.map((path) => readLibsvm(readFileSync(path)));
  const [lows, highs] = [[], []];
  parts[0].x.indices.forEach((col, at) => {
    lows[col] = Math.min(lows[col] ?? Infinity, parts[0].x.values[at]);
    highs[col] = Math.max(highs[col] ?? -Infinity, parts[0].x.values[at]);
  });
  const scaled = (col, value) => pair(col, (2 * (value - lows[col])) / (highs[col] - lows[col]) - 1);
  return parts.map(({ x, y }, part) => {
    const pairs = Array.from(x.indices, (col, at) => scaled(col, x.values[at]));
    const line = (label, row) => `${label} ${pairs.slice(x.offsets[row], x.offsets[row + 1]).join(" ")}\n`;
    const path = scratchFile(`${file}.${part}`);
    writeFileSync(path, y.map(line).join(""));
    return path;
  });
}

/** Every tenth line of a file. */
export function tenthOf(path) {
  const [lines, tenth] = [readFileSync(path, "utf8").trimEnd().split("\n"), scratchFile("tenth")];
  writeFileSync(tenth, lines.filter((_, row) => row % 10 === 0).join("\n"));
  return tenth;
}

/** The 2,000 film reviews, split at white space, in sublinear tf-idf. */
export function polarity() {
  const [columns, holders] = [new Map(), []];
  const lines = readFileSync(dataFile("text/polarity.csv"), "utf8").matchAll(/^\d+,(neg|pos),"?(.*?)"?$/gm);
  const reviews = Array.from(lines, ([, sentiment, review]) => {
    const counts = new Map();
    for (const word of review.replaceAll('""', '"').match(/\S+/g)) {
      if (!columns.has(word)) columns.set(word, columns.size);
      counts.set(columns.get(word), (counts.get(columns.get(word)) ?? 0) + 1);
    }
    for (const col of counts.keys()) holders[col] = (holders[col] ?? 0) + 1;
    return [sentiment === "pos" ? 1 : -1, [...counts]];
  });
  const rarity = (col) => 1 + Math.log((1 + reviews.length) / (1 + holders[col]));
  const weigh = ([col, count]) => [col, (1 + Math.log(count)) * rarity(col)];
  const path = scratchFile("polarity");
  writeFileSync(path, reviews.map(([label, counts]) => unitLine(label, counts.map(weigh))).join(""));
  return path;
}

/** 200,000 rows of 50 among 50,000 features, the early ones commoner, with the labels of a noisy hyperplane. */
export function generated() {
  const [next, path] = [uniform(), scratchFile("generated")];
  const weights = Array.from({ length: 50_000 }, next);
  const line = () => {
    const row = new Map();
    while (row.size < 50) row.set(Math.floor(weights.length * (next() + 0.5) ** 2), next() + 0.6);
    const entries = [...row];
    const score = entries.reduce((sum, [col, value]) => sum + weights[col] * value, next());
    return unitLine(score > 0 ? 1 : -1, entries);
  };
  writeFileSync(path, "");
  for (let part = 0; part < 200; part++) appendFileSync(path, Array.from({ length: 1000 }, line).join(""));
  return path;
}
