// The built site in Firefox and WebKit.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { readLabs } from "../../scripts/build/labs.mjs";
import { onPath } from "../../scripts/programs.mjs";
import { root } from "../../scripts/run.mjs";
import { serve } from "../../scripts/server.mjs";
import { assertDrawn, JOURNEYS } from "./journeys.mjs";
import { firefox, startBrowser, webkit } from "./webdriver.mjs";

const BROWSERS = {
  Firefox: firefox(),
  WebKit: {
    ...webkit,
    skip: !(onPath("WebKitWebDriver") && onPath("xvfb-run")) && "needs webkit2gtk-driver, xvfb and xauth",
  },
};

const photographs = join(root, "screenshots/browsers");
mkdirSync(photographs, { recursive: true });

for (const [name, kind] of Object.entries(BROWSERS)) {
  describe(name, { skip: kind.skip }, () => {
    let site;
    let browser;
    before(async () => {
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
