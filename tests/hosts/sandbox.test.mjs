// A frame that allows scripts and nothing else: no forms, storage or downloads.
import assert from "node:assert/strict";
import { test } from "node:test";
import { driveLab, file, usePlayground } from "../e2e/support.mjs";
import { assertComputes, assertStepsOn } from "./support.mjs";

const site = usePlayground();

async function framed(query, tag = "margin-lab") {
  const page = await site.host(
    `<iframe sandbox="allow-scripts" width="1100" height="850" src="embed.html?${query}"></iframe>`,
  );
  const lab = driveLab(page, page.frameLocator("iframe").locator(tag));
  await lab.settled();
  return lab;
}

test("a table is opened and corrected, and the project is copied out and opened again", async () => {
  const lab = await framed("lab=svm&source=file&kernel=linear");
  await lab.open("Training file", file("two.csv", "x,y,class\n9,0,0\n-1,0,0\n0,0,0\n2,0,1\n3,0,1\n"));
  assert.equal((await lab.result()).rows, 5);
  await lab.press("Preview");
  await lab.choose("First row", "Data");
  await lab.choose("Rows to skip", "2");
  await lab.press("Use this table");
  await assertComputes(lab);

  await lab.press("Save project file");
  await lab.press("Show as text");
  const copied = await lab.element.getByRole("textbox", { name: "svm.marginlab" }).inputValue();
  const other = await framed("lab=svm");
  await other.element.locator(".work [type=file]").setInputFiles(file("kept.txt", `\ufeff${copied}\r\n`));
  await other.element.getByText("two.csv").waitFor();
  await assertComputes(other);

  await other.press("Data and export");
  await other.press("Save as PNG");
  await other.press("Show the picture");
  const width = await other.element
    .getByRole("img", { name: /\.png/ })
    .evaluate((image) => image.decode().then(() => image.naturalWidth));
  assert.ok(width > 1000);
});

test("a lesson steps on, and a frame takes the reader's theme", async () => {
  const lesson = await framed("lesson=margin", "margin-lesson");
  await assertStepsOn(lesson);
  await lesson.element.locator(".lab.light").waitFor();
  await lesson.page.emulateMedia({ colorScheme: "dark" });
  await lesson.element.locator(".lab.dark").waitFor();
});
