// Quarto from conda-forge: a site, slides, and a document in one file.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { condaTool } from "../../scripts/host-tools.mjs";
import { assertTheme, driveLab, usePlayground } from "../e2e/support.mjs";
import {
  assertComputes,
  assertFitsSlide,
  assertStepsOn,
  photograph,
  project,
  TWO_POINTS,
} from "./support.mjs";

const site = usePlayground();
const quarto = condaTool("quarto", "1.9.38");

const raw = (html) => `\`\`\`{=html}\n${html}\n\`\`\`\n`;
const LAB = `<margin-lab ${TWO_POINTS}></margin-lab>`;
const LESSON = '<margin-lesson lesson="margin"></margin-lesson>';

function rendered(files, ...targets) {
  const course = project(files);
  course.copySite("labs");
  course.run([...quarto, "render", ...targets]);
  return course;
}

test("a site computes on a page in a folder, and follows Quarto's dark switch", async () => {
  const course = rendered({
    // Quarto's usual themes fetch fonts from another host.
    "_quarto.yml": `project: { type: website, resources: [labs] }
website: { title: Course, navbar: { left: [weeks/one.qmd] } }
format: { html: { theme: { light: default, dark: dark.scss } } }`,
    "dark.scss": "/*-- scss:defaults --*/\n$body-bg: #222;\n$body-color: #eee;\n",
    "weeks/one.qmd": `# Week 1\n\n${raw(`<script src="/labs/margin-lab.js"></script>${LAB}${LESSON}`)}`,
  });
  const page = await site.newPage({ colorScheme: "dark" });
  await page.goto(`${await course.serve("_site")}weeks/one.html`);
  const lab = driveLab(page);
  await assertComputes(lab);
  await assertTheme(lab, "light");
  await page.locator(".quarto-color-scheme-toggle").click();
  await assertTheme(lab, "dark");
  await photograph(page, "quarto-dark");
  await assertStepsOn(driveLab(page, page.locator("margin-lesson")));
});

test("a lab and a lesson fit their slides, and keep their keys", async () => {
  const course = rendered(
    {
      // By default, slides fetch MathJax from another host.
      "talk.qmd": `---\nformat: revealjs\nhtml-math-method: mathml\n---\n
## A soft margin\n\n${raw(`<script src="labs/margin-lab.js"></script>${LAB}`)}\nLower C, and watch the street.\n
## A lesson\n\n${raw(LESSON)}`,
    },
    "talk.qmd",
  );
  const page = await site.newPage({ viewport: { width: 1280, height: 720 } });
  await page.goto(`${await course.serve(".")}talk.html`);
  const lab = driveLab(page);
  await assertComputes(lab);
  await assertFitsSlide(lab);
  await photograph(page, "quarto-slide");
  await lab.element.getByRole("slider", { name: "Cost of slack" }).press("ArrowRight");
  assert.notEqual((await lab.settings()).c, "10");
  await page.evaluate(() => document.activeElement.blur());
  await page.keyboard.press("ArrowRight");
  const lesson = driveLab(page, page.locator("margin-lesson"));
  await assertStepsOn(lesson);
  await assertFitsSlide(lesson);
  await photograph(page, "quarto-slide-lesson");
});

test("with embed-resources, the whole script works offline and the small one asks for its site", async () => {
  const document = (script) =>
    `---\nembed-resources: true\n---\n\n${raw(`<script ${script}></script>${LAB}${LESSON}`)}`;
  const course = rendered({
    "_quarto.yml": "project: { type: default }",
    "whole.qmd": document('src="labs/margin-lab-whole.js"'),
    "told.qmd": document(`src="labs/margin-lab.js" data-site="${site.url}"`),
    "lost.qmd": document('src="labs/margin-lab.js"'),
  });
  async function open(name, options) {
    const page = await site.newPage(options);
    await page.goto(pathToFileURL(join(course.folder, `${name}.html`)).href);
    return driveLab(page);
  }
  const whole = await open("whole", { offline: true });
  await assertComputes(whole);
  await assertStepsOn(driveLab(whole.page, whole.page.locator("margin-lesson")));
  await assertComputes(await open("told"));
  assert.match(
    await (await open("lost")).element.getByRole("alert").innerText(),
    /margin-lab-whole\.js.*data-site/,
  );
});
