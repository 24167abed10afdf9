import assert from "node:assert/strict";
import { test } from "node:test";
import { passages } from "../../scripts/build/speeches.mjs";
import { assertAllClose, assertClose } from "../support.mjs";
import { file, usePlayground } from "./support.mjs";

const site = usePlayground();
const hits = (lab, list) => lab.element.getByRole("region", { name: list }).getByRole("listitem");

test("a query finds a document that shares no word, until every dimension is kept", async () => {
  const lab = await site.open("lsi");
  assert.match(await hits(lab, "By meaning").nth(1).innerText(), /d3\s+no shared word\s+0\.8216/);
  assert.equal(await hits(lab, "By keyword").count(), 1);
  await lab.type("Search", "ship");
  const boatOcean = async () => (await lab.result()).search.latent.find((hit) => hit.title === "d2").score;
  assertClose(await boatOcean(), 0.937276, 1e-6);
  await lab.type("Dimensions k", 5);
  assertClose(await boatOcean(), 0, 1e-12);
  for (const query of ["zebra", ""]) {
    await lab.type("Search", query);
    await lab.element.getByText("no known words").waitFor();
  }
});

test("the medical titles rank as in the textbook", async () => {
  const lab = await site.open("lsi");
  await lab.choose("Documents", "Fourteen medical titles");
  const { terms, singularValues, search } = await lab.result();
  const best = search.latent.slice(0, 3);
  assert.deepEqual([terms, ...best.map((hit) => hit.title)], [18, "M8", "M12", "M9"]);
  assertAllClose(
    [...singularValues, ...best.map((hit) => hit.score)],
    [3.5136, 2.6464, 0.9226, 0.912, 0.8912],
    1e-4,
  );
});

test("the speeches give passages on energy for a word that they lack", async () => {
  const lab = await site.open("lsi?source=speeches");
  const [first, second] = await hits(lab, "By meaning").filter({ hasText: "no shared word" }).allInnerTexts();
  assert.match(first, /power plants/);
  assert.match(second, /energy/);
});

test("a person's files and table columns are searched, and stay text", async () => {
  const lab = await site.open("lsi?source=file&query=fox");
  await lab.open("Text files", [file("a.txt", "<b>red</b> fox\n\nblue whale"), file("b.txt", "grey seal")]);
  assert.match(await hits(lab, "By keyword").innerText(), /a\.txt, part 1.*<b>red<\/b> fox/s);
  await lab.choose("a document is a", "Whole file");
  assert.equal(await lab.stat("Documents"), "2");
  await lab.open(
    "Text files",
    file("t.csv", "id,tag,body\n1,sea,a blue whale\n2,fox,the grey seal\n3,wood,one red fox\n"),
  );
  assert.match(await hits(lab, "By keyword").innerText(), /row 3/);
  await lab.choose("Column of text", "tag");
  assert.match(await hits(lab, "By keyword").innerText(), /row 2/);
});

test("20,000 passages wait to be started, show progress and can be cancelled", async () => {
  const lines = passages(65).slice(0, 20_000);
  const lab = await site.open("lsi?source=file&query=railroad");
  await lab.open("Text files", file("all.txt", lines.map(({ text }) => text).join("\n")));
  assert.equal((await lab.result()).waiting, true);
  await lab.element.getByRole("button", { name: "Build the index" }).click();
  await lab.press("Cancel");
  assert.equal((await lab.result()).search, null);
  await lab.press("Build the index");
  assert.deepEqual([await lab.stat("Documents"), await lab.stat("Dimensions kept")], ["20,000", "100"]);
});
