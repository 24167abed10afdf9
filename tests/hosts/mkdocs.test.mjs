// MkDocs Material, which changes pages without reloading and has a dark switch of its own.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pythonTools } from "../../scripts/host-tools.mjs";
import { assertTheme, driveLab, usePlayground } from "../e2e/support.mjs";
import { photograph, project } from "./support.mjs";

const site = usePlayground();

const TRAIN = "-1 1:0 2:1\n-1 1:0.5 2:2\n+1 1:2 2:0\n+1 1:3 2:0.5";
const TEST = "-1 1:0.2 2:1.5\n+1 1:2.5 2:0.2";

const week = (title, tag, attributes, script = "") => `# ${title}

<div>
${script}
<margin-lab lab="svm" kernel="linear">
<${tag} ${attributes} data-name="train.txt">
${TRAIN}
</${tag}>
<${tag} ${attributes} data-input="test" data-name="test.txt">
${TEST}
</${tag}>
</margin-lab>
</div>
`;

const configuration = (url, more) => `site_name: Course
site_url: ${url}
theme:
  name: material
  font: false
  features: [navigation.instant]
  palette:
    - { scheme: default, toggle: { icon: material/weather-night, name: Go dark } }
    - { scheme: slate, toggle: { icon: material/weather-sunny, name: Go light } }
${more}`;

async function published(pages, more = "") {
  const course = project({ "docs/index.md": "# Home", "site/index.html": "", ...pages });
  course.copySite("docs/labs");
  const url = await course.serve("site");
  writeFileSync(join(course.folder, "mkdocs.yml"), configuration(url, more));
  course.run([join(pythonTools("mkdocs"), "mkdocs"), "build"]);
  return url;
}

async function home(url, page) {
  const sitemap = page.waitForResponse(/sitemap\.xml/);
  await page.goto(url);
  await (await sitemap).finished();
  await page.evaluate(() => Object.assign(window, { isFirstLoad: true }));
  return page;
}

async function turnTo(page, title) {
  await page.locator(".md-nav--primary").getByRole("link", { name: title }).click();
  await page.getByRole("heading", { name: title, level: 1 }).waitFor();
  assert.ok(await page.evaluate(() => window.isFirstLoad));
  const lab = driveLab(page);
  const { rows, fit } = await lab.result();
  assert.deepEqual([rows, fit.heldOut.correct, await lab.openFiles()], [4, 2, ["train.txt", "test.txt"]]);
  return lab;
}

test("inline data survives instant navigation, and the theme follows the switch", async () => {
  const url = await published(
    {
      "docs/one.md": week("One", "script", 'type="text/plain"'),
      "docs/two.md": week("Two", "textarea", "hidden"),
    },
    "extra_javascript: [labs/margin-lab.js]",
  );
  const page = await home(url, await site.newPage({ colorScheme: "dark" }));
  await turnTo(page, "One");
  const lab = await turnTo(page, "Two");
  await assertTheme(lab, "light");
  await page.getByTitle("Go dark").click();
  await assertTheme(lab, "dark");
  await photograph(page, "mkdocs-dark");
  await assertTheme(await turnTo(page, "One"), "dark");
});

test("the test file is still known when the script arrives with the page", async (context) => {
  const script = '<script src="/labs/margin-lab.js"></script>';
  const url = await published({ "docs/one.md": week("One", "script", 'type="text/plain"', script) });
  // Material has tried to run the data by then, so this page has errors that are not ours.
  const page = await site.browser.newPage({ viewport: { width: 1320, height: 900 } });
  context.after(() => page.close());
  await turnTo(await home(url, page), "One");
});
