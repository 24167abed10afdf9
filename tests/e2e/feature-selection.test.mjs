import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClose } from "../support.mjs";
import { usePlayground } from "./support.mjs";

const site = usePlayground();

test("ranking takes the copy, mRMR skips it, and max-min finds the XOR pair", async () => {
  const lab = await site.open("feature-selection");
  await lab.type("Features kept", 2);
  const [mi, mrmr, cmim] = (await lab.result()).selections.map(({ features }) =>
    features.slice(0, 2).map(({ name }) => name),
  );
  assert.deepEqual(
    [mi, cmim],
    [
      ["A", "copy of A"],
      ["A", "B"],
    ],
  );
  assert.notEqual(mrmr[1], "copy of A");
  // B is 1 in a fifth of the rows, and 3% of the labels are wrong.
  assertClose(Number.parseFloat(await lab.stat("Ranking")), 78, 6);
  assertClose(Number.parseFloat(await lab.stat("Max-min")), 97, 3);
});

test("clicking a row shows that feature's split", async () => {
  const lab = await site.open("feature-selection?data=iris");
  await lab.click("splits", [0.5, 3]);
  const { inspected } = await lab.result();
  assert.equal(inspected.name, "sepal width (cm)");
  assertClose(inspected.entropies.hX, Math.log2(3), 1e-9);
});

test("categories and missing cells are ranked too", async () => {
  const lab = await site.open("feature-selection");
  await lab.choose("Data", "Palmer penguins");
  const { features } = (await lab.result()).selections[0];
  assert.equal(features.at(-1).name, "sex");
  assert.match(features.at(-1).note, /Missing/);
});
