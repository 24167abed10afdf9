// The labs that share the workbench's importer.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { usePlayground } from "./support.mjs";
import { file } from "./workbench-support.mjs";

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
