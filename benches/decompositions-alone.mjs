// Runs one large case in a process of its own, and prints its seconds and the peak bytes of the whole process.
import { init, lsi, pca } from "../dist/index.js";
import { passages } from "../scripts/build/speeches.mjs";
import { pictures } from "./samples.mjs";

await init();
const isPca = process.argv[2] === "pca";
const input = isPca
  ? pictures(10_000)
  : passages(65)
      .slice(0, 20_000)
      .map(({ text }) => text);
const start = performance.now();
if (isPca) pca(input, { components: 50 });
else lsi(input, { rank: 100 });
console.log(
  JSON.stringify({
    seconds: (performance.now() - start) / 1000,
    bytes: process.resourceUsage().maxRSS * 1024,
  }),
);
