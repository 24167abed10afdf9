import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAllClose } from "../support.mjs";
import { usePlayground } from "./support.mjs";

const site = usePlayground();

test("the ship matrix has the textbook values, and an edit changes them", async () => {
  const lab = await site.open("svd");
  await lab.element.locator(".equation", { hasText: "1.667793" }).waitFor();
  const { coordinates, squares, eigenvalues } = (await lab.result()).factors;
  assertAllClose([...coordinates[0], ...coordinates[3]], [1.6189, -0.4567, 0.9657, 0.9973], 1e-4);
  assertAllClose(eigenvalues[1], [...squares, 0], 1e-12);
  await lab.type("Rank k", 4);
  assert.equal(await lab.stat("Error"), "0.3939");
  // Two terms in the same documents leave rank 4.
  await lab.type("boat, d1", 1);
  assert.equal(await lab.stat("Error"), "0");
});

test("ones, zeros and a single entry all give a figure", async () => {
  const lab = await site.open("svd?preset=ones&rank=10");
  assertAllClose((await lab.result()).singularValues, [3.872983, 0, 0], 1e-6);
  for (const matrix of ["0,0;0,0", "-7"]) {
    assert.equal(await (await site.open(`svd?matrix=${matrix}`)).stat("Sum of squares kept"), "100.0%");
  }
});

test("a picture is compressed, and a person's own stripes have rank 1", async () => {
  const lab = await site.open("svd?source=picture");
  const { error } = await lab.result();
  await lab.type("Rank k", 60);
  assert.ok((await lab.result()).error < error / 2);

  await lab.choose("Decompose", "Your image");
  const pixels = Buffer.from(Array.from({ length: 900 * 30 }, (_, at) => (at % 900) % 251));
  const buffer = Buffer.concat([Buffer.from("P5 900 30 255\n"), pixels]);
  await lab.open("Image", { name: "stripes.pgm", mimeType: "image/x-portable-graymap", buffer });
  const { cols, fullRank } = await lab.result();
  assert.deepEqual([cols, fullRank], [400, 1]);
});
