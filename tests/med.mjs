import { readFileSync } from "node:fs";
import { dataPath } from "./support.mjs";

const read = (extension) => readFileSync(dataPath(`text/MED.${extension}`), "utf8");
const records = (extension) =>
  read(extension)
    .split(/^\.I \d+\s+\.W/m)
    .slice(1);

/** The MED abstracts, and each query with the set of abstracts judged relevant, counting from 0. */
export function readMed() {
  const queries = records("QRY").map((text) => ({ text, relevant: new Set() }));
  for (const line of read("REL").trim().split("\n")) {
    const [query, , document] = line.trim().split(/\s+/).map(Number);
    queries[query - 1].relevant.add(document - 1);
  }
  return { documents: records("ALL"), queries };
}
