// The tests of the built site that every other browser gets.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { readLabs } from "../../scripts/build/labs.mjs";
import { root } from "../../scripts/run.mjs";
import { serve } from "../../scripts/server.mjs";
import { assertDrawn, JOURNEYS } from "./journeys.mjs";
import { startBrowser } from "./webdriver.mjs";

const photographs = join(root, "screenshots/browsers");

export function testSiteIn(name, kind) {
  describe(name, () => {
    let site;
    let browser;
    before(async () => {
      mkdirSync(photographs, { recursive: true });
      site = await serve(join(root, "dist/site"));
      browser = await startBrowser(kind);
    });
    after(async () => {
      site.close();
      await browser?.close();
    });

    test("every lab computes and draws", async () => {
      for (const { id } of await readLabs()) {
        await browser.visit(`${site.url}#/${id}`);
        await assertDrawn(browser, `margin-lab[lab="${id}"]`);
      }
    });

    for (const [title, journey] of Object.entries(JOURNEYS)) {
      test(title, async (context) => {
        await journey(browser, site.url, context);
        writeFileSync(join(photographs, `${name} ${title}.png`), await browser.photograph());
      });
    }
  });
}
