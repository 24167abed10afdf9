import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { dataPath, needsData } from "../support.mjs";
import { file, usePlayground } from "./support.mjs";

const site = usePlayground();
const [CLASS, OTHERS] = ["Images of the class", "Images of other things"];

/** Ten noisy pictures drawn by the browser, with or without a red cross. */
async function drawPictures(page, mimeType, crossed) {
  const encoded = await page.evaluate(
    ([mimeType, crossed]) =>
      Array.from({ length: 10 }, (_, index) => {
        const context = Object.assign(document.createElement("canvas"), {
          width: 200,
          height: 150,
        }).getContext("2d");
        for (let spot = 0; spot < 300; spot++) {
          context.fillStyle = `hsl(200 50% ${80 + 15 * Math.sin(spot * spot * (index + 1))}%)`;
          context.fillRect((spot % 20) * 10, Math.floor(spot / 20) * 10, 10, 10);
        }
        context.fillStyle = "darkred";
        if (crossed) context.fill(new Path2D(`M${50 + index} 65h90v20h-90zM${85 + index} 30h20v90h-20z`));
        return context.canvas.toDataURL(mimeType).split(",")[1];
      }),
    [mimeType, crossed],
  );
  return encoded.map((data, index) => ({
    name: `<i>${index}`,
    mimeType,
    buffer: Buffer.from(data, "base64"),
  }));
}

test("more fragments classify better, and each one that fires adds its weight", async () => {
  const lab = await site.open("fragments?count=1");
  const one = Number.parseFloat(await lab.stat("Max-min fragments"));
  await lab.type("Fragments", 30);
  assert.ok(Number.parseFloat(await lab.stat("Max-min fragments")) > one + 3);
  await lab.press("Next mistake");
  await lab.click("patches", [2.5, 0.5]);
  const { fragments, bias, image, inspected } = (await lab.result()).findings;
  assert.equal(inspected, 2);
  assert.notEqual(image.score > 0, image.inClass);
  const sum = fragments.reduce((total, { fires, weight }) => total + (fires ? weight : 0), bias);
  assert.equal(sum.toFixed(4), image.score.toFixed(4));
});

test("PNG and JPEG files are learnt from, and the test images shape nothing", async () => {
  const lab = await site.open("fragments?images=own&count=5");
  const [crossed, plain] = [
    await drawPictures(lab.page, "image/png", true),
    await drawPictures(lab.page, "image/jpeg", false),
  ];
  await lab.open(CLASS, crossed);
  await lab.open(OTHERS, plain);
  assert.equal(await lab.stat("Max-min fragments"), "100.0%");
  const learnt = async () =>
    (await lab.result()).findings.fragments.map(({ threshold, gain, weight }) => [threshold, gain, weight]);
  const before = await learnt();
  await lab.open(
    CLASS,
    crossed.map((file, index) => (index % 2 ? plain[index] : file)),
  );
  assert.equal(await lab.stat("Max-min fragments"), "50.0%");
  assert.deepEqual(await learnt(), before);
});

test("a file that is no image is named", async () => {
  const lab = await site.open("fragments?images=own");
  await lab.open(CLASS, file("notes.txt", "shopping"));
  await lab.element.getByRole("alert").getByText("notes.txt is not an image").waitFor();
});

test("cars: 100 fragments reach 98%, and at 10 max-min beats top MI", needsData, async (t) => {
  const cars = (prefix) =>
    readdirSync(dataPath("cars"))
      .filter((name) => name.startsWith(prefix))
      .map((name) => dataPath(`cars/${name}`));
  const lab = await site.open("fragments?images=own");
  await lab.open(CLASS, cars("pos"));
  await lab.open(OTHERS, cars("neg"));
  await lab.element.getByText("More settings").click();
  let lead = 0;
  for (const seed of [1, 2, 3, 4, 5]) {
    await lab.type("Seed", seed);
    await lab.type("Fragments", 10);
    const ten = (await lab.result()).findings;
    await lab.type("Fragments", 100);
    const { maxMin, testNames } = (await lab.result()).findings;
    t.diagnostic(
      `seed ${seed}: ${ten.maxMin.accuracy} against ${ten.topMi.accuracy} at 10, ${maxMin.accuracy} at 100`,
    );
    assert.equal(testNames.filter((name) => /[13579]\.pgm$/.test(name)).length, 525);
    assert.ok(maxMin.accuracy >= 0.98);
    lead += ten.maxMin.accuracy - ten.topMi.accuracy;
  }
  assert.ok(lead > 0);
});
