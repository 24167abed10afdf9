// The labs that share the workbench's importer.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { file, usePlayground } from "./support.mjs";

const site = usePlayground();
const workbook = fileURLToPath(new URL("../fixtures/birds.xlsx", import.meta.url));
const iris = readFileSync(new URL("../../data/iris.csv", import.meta.url), "utf8");
const german = file("blumen.csv", iris.replaceAll(",", ";").replaceAll(".", ","));

test("the SVM playground trains on a table, and tests on another", async () => {
  const lab = await site.open("svm?source=file");
  await lab.open("Training file", german);
  await lab.open("Test file", file("iris.csv", iris));
  const { rows, features, fit } = await lab.result();
  assert.deepEqual([rows, features, fit.heldOut], [150, 4, fit.training]);
  await lab.open("Training file", workbook);
  await lab.choose("Class column", "île");
  assert.deepEqual((await lab.result()).classes, ["Class Biscoe", "Class Dream"]);
});

test("feature selection gives a table the result of the shipped one", async () => {
  const lab = await site.open("feature-selection?data=iris");
  const shipped = await lab.result();
  await lab.open("Your table", german);
  assert.equal((await lab.settings()).data, "own");
  assert.deepEqual(await lab.result(), shipped);
});

test("PCA gives a table the result of the shipped one", async () => {
  const shipped = await (await site.open("pca?source=iris")).result();
  const lab = await site.open("pca?source=file");
  await lab.open("Your table", german);
  assert.deepEqual(await lab.result(), shipped);
});

test("the search takes a table whose reading was corrected", async () => {
  const lab = await site.open("lsi?source=file&query=fox");
  await lab.open(
    "Text files",
    file("notes.csv", "text,year\nred fox,1990\nblue whale,1991\ngrey seal,1992\n"),
  );
  assert.equal(await lab.stat("Documents"), "3");
  await lab.press("Preview");
  await lab.choose("First row", "Data");
  await lab.press("Use this table");
  await lab.element.locator("dialog").waitFor({ state: "detached" });
  assert.equal(await lab.stat("Documents"), "4");
});
