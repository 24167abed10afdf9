// Seeded random controls and awkward points in each lab of the SVM chapter.
import assert from "node:assert/strict";
import { test } from "node:test";
import { dice } from "../support.mjs";
import { declarations, usePlayground } from "./support.mjs";

const site = usePlayground();
const ROUNDS = {
  svm: 20,
  margin: 20,
  loss: 20,
  smo: 20,
  kernels: 50,
  landmarks: 20,
  multiclass: 20,
  regression: 30,
  novelty: 20,
};
const WITHOUT_CLASSES = ["regression", "novelty"];
/** More points would only make the test slow. */
const MOST_POINTS = 60;

/** Scattered, on a coarse grid, in a line, all in one place, or far outside the figure. */
function randomMatrix({ between, pick }, { rows, cols: [cols], values: [, reach] }, labelled) {
  const count = Math.max(rows[0], Math.min(rows[1], pick([0, 1, 2, 2, 3, 5, 12, 30])));
  const place = pick([
    () => [between(-4, 4), between(-3, 3)],
    () => [between(-4, 4), between(-3, 3)],
    () => [pick([-1, 0, 1]), pick([-1, 0, 1])],
    () => [between(-4, 4), 0],
    () => [0, 0],
    () => [between(-reach, reach), between(-reach, reach)],
  ]);
  const classes = pick([[1], [0, 1], [0, 1], [0, 1], [2, 5, 7], [0, 1, 2, 3, 4, 5, 6, 7]]);
  const row = () => (labelled ? [...place().slice(0, cols - 1), pick(classes)] : place());
  return Array.from({ length: count }, row).join(";") || ";";
}

function randomNumber({ share, pick }, { min, max, whole, logarithmic, infinity }) {
  const along = pick([0, 1, share(), share(), share()]);
  if (along === 1) return infinity && share() < 0.5 ? Infinity : max;
  const value = logarithmic ? min * (max / min) ** along : min + along * (max - min);
  return whole ? Math.round(value) : value;
}

function randomValue(random, { name, kind }, labelled) {
  if (name === "size") return randomNumber(random, { ...kind, max: MOST_POINTS });
  if (name === "step") return random.pick([0, 1, 2, 7, 40, kind.max]);
  if (kind.type === "number") return randomNumber(random, kind);
  if (kind.type === "choice") return random.pick(kind.options)[0];
  if (kind.type === "flag") return random.pick([true, false]);
  if (kind.type === "seed") return Math.floor(random.between(0, 1000));
  return kind.type === "matrix" ? randomMatrix(random, kind, kind.rows[0] === 0 && labelled) : undefined;
}

/** Runs in the page. */
function faultsOf(lab) {
  const faults = [];
  JSON.stringify(lab.result, (key, value) => {
    if (typeof value === "number" && !Number.isFinite(value)) faults.push(`${key} is ${value}`);
    return value;
  });
  const figures = [...lab.shadowRoot.querySelectorAll("margin-plot")];
  const text = [
    lab.shadowRoot.querySelector(".lab").textContent,
    ...figures.map(({ plot }) => plot.title + plot.summary),
  ];
  faults.push(...(text.join().match(/NaN|undefined|\[object/g) ?? []));
  if (figures.length === 0) faults.push("no figure");
  for (const figure of figures) {
    const canvas = figure.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const pixels = new Uint32Array(data.buffer);
    if (pixels.every((pixel) => pixel === pixels[0])) faults.push(`${figure.plot.id} is blank`);
  }
  if (lab.result.fit === null && !lab.shadowRoot.querySelector(".note")) faults.push("no fit and no note");
  return faults;
}

for (const [index, [id, rounds]] of Object.entries(ROUNDS).entries()) {
  test(`${id} shows a figure and finite numbers for any controls and points`, async () => {
    const [lab, random] = [await site.open(id), dice(index + 1)];
    for (let round = 0; round < rounds; round++) {
      const moved = declarations[id].filter(
        ({ name }) => name !== "source" && random.share() < (name === "topic" ? 1 : 0.7),
      );
      const settings = Object.fromEntries(
        moved.map((setting) => [setting.name, randomValue(random, setting, !WITHOUT_CLASSES.includes(id))]),
      );
      await lab.element.evaluate(
        (node, settings) => Object.assign(node, { settings }).updateComplete,
        settings,
      );
      const link = `${id}?${new URLSearchParams(await lab.settings())}`;
      assert.equal(await lab.settled(), "ready", link);
      assert.deepEqual(await lab.element.evaluate(faultsOf), [], link);
    }
  });
}
