// reveal.js, which centres a slide before its lab has loaded.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/run.mjs";
import { assertTheme, driveLab, usePlayground } from "../e2e/support.mjs";
import { assertComputes, assertFitsSlide, photograph, project, TWO_POINTS } from "./support.mjs";

const site = usePlayground();

test("a small lab is centred, a whole one is fitted, and each takes its slide's theme", async () => {
  const small =
    'hide="question controls details explanation tries exercises" style="--margin-lab-figure-height: 160px"';
  const deck = project({
    "index.html": `<!doctype html><link rel="stylesheet" href="reveal/reveal.css"><link rel="stylesheet" href="reveal/theme/black.css">
      <script src="${site.url}margin-lab.js"></script>
      <div class="reveal"><div class="slides">
        <section><h3>Two points</h3><margin-lab ${TWO_POINTS} ${small}></margin-lab></section>
        <section data-background-color="#fff"><h3>Variance</h3><margin-lab lab="pca" source="iris"></margin-lab><p>Four measurements</p></section>
      </div></div>
      <script type="module">import Reveal from "./reveal/reveal.mjs"; new Reveal({ transition: "none" }).initialize();</script>`,
  });
  cpSync(join(root, "node_modules/reveal.js/dist"), join(deck.folder, "reveal"), { recursive: true });
  const page = await site.newPage({ viewport: { width: 1280, height: 720 } });
  await page.goto(await deck.serve("."));
  const [first, second] = [0, 1].map((index) => driveLab(page, page.locator("margin-lab").nth(index)));
  await assertComputes(first);
  await page.waitForFunction(() => {
    const { top, bottom } = document.querySelector("section").getBoundingClientRect();
    return top > 0 && Math.abs(top - (innerHeight - bottom)) < 4;
  });
  assert.ok(await first.element.locator(".formula").isVisible());
  await assertTheme(first, "dark");
  await photograph(page, "reveal-small");

  await page.keyboard.press("ArrowRight");
  await assertFitsSlide(second);
  await assertTheme(second, "light");
  await photograph(page, "reveal-fitted");
});
