// Sphinx, from reStructuredText and from MyST Markdown.
import { join } from "node:path";
import { test } from "node:test";
import { pythonTools } from "../../scripts/host-tools.mjs";
import { driveLab, usePlayground } from "../e2e/support.mjs";
import { assertComputes, assertStepsOn, photograph, project, TWO_POINTS } from "./support.mjs";

const site = usePlayground();

test("a lab and a lesson run in the built pages", async () => {
  const course = project({
    "conf.py": `extensions = ["myst_parser"]
html_static_path = ["_static"]
html_js_files = ["labs/margin-lab.js"]`,
    "index.rst": `Course\n======\n\n.. raw:: html\n\n   <margin-lab ${TWO_POINTS}></margin-lab>\n\n.. toctree::\n\n   weeks/one\n`,
    "weeks/one.md": '# Week 1\n\n```{raw} html\n<margin-lesson lesson="margin"></margin-lesson>\n```\n',
  });
  course.copySite("_static/labs");
  course.run([join(pythonTools("sphinx"), "sphinx-build"), "--fail-on-warning", ".", "_build"]);
  const page = await site.newPage();
  await page.goto(await course.serve("_build"));
  await assertComputes(driveLab(page));
  await photograph(page, "sphinx");
  await page.getByRole("link", { name: "Week 1" }).first().click();
  await assertStepsOn(driveLab(page, page.locator("margin-lesson")));
});
