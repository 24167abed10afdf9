// Runs one decomposition of so many rows in a process of its own, and prints what this costs.
import { init, lsi, pca, svd } from "../dist/index.js";
import { printCost } from "./alone.mjs";
import { noise, pictures } from "./samples.mjs";

await init();
const [name, rows] = [process.argv[2], Number(process.argv[3])];
if (name === "lsi") {
  const { passages } = await import("../scripts/build/speeches.mjs");
  const texts = passages(65)
    .slice(0, rows)
    .map(({ text }) => text);
  printCost(() => lsi(texts, { rank: 100 }));
} else if (name === "pca") {
  const x = pictures(rows);
  printCost(() => pca(x, { components: 50 }));
} else {
  const a = noise(rows, 500);
  printCost(() => svd(a));
}
