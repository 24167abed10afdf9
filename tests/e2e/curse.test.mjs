import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClose } from "../support.mjs";
import { usePlayground } from "./support.mjs";

const site = usePlayground();

test("the shell's share follows the dimension and the thickness, and samples agree", async () => {
  const lab = await site.open("curse");
  assert.equal(await lab.stat("Volume in the shell"), "87.84%");
  await lab.type("Dimensions D", 100);
  await lab.type("Shell thickness e", 0.01);
  await lab.element.locator(".equation", { hasText: "0.633968" }).waitFor();
  assertClose(Number(await lab.stat("Found in the shell")), 634, 50);
  await lab.drag("chart", [100, 0.634], [1, 0.634]);
  assert.equal(await lab.stat("Volume of the ball"), "2");
});

test("a Gaussian is hollow, neighbours are far, and bins outnumber any float", async () => {
  const lab = await site.open("curse?dimensions=100");
  await lab.choose("Look at", "Gaussian");
  assert.equal(await lab.stat("Mean radius"), "9.975");
  assert.ok((await lab.result()).sample.nearest > 6);
  await lab.type("Dimensions D", 1000);
  await lab.choose("Look at", "Neighbours");
  assert.ok((await lab.result()).sample.ratio > 0.85);
  await lab.choose("Look at", "Bins");
  assert.equal(await lab.stat("Bins"), "10¹⁰⁰⁰");
  assert.equal(await lab.stat("Share that is filled"), "10⁻⁹⁹⁷");
});
