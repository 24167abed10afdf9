// node scripts/screenshots.mjs [--all] "svm?c=10" …  writes screenshots/*.png of the built site:
// wide and light, narrow and dark, and with --all the other two as well.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { launchChromium } from "./browser.mjs";
import { root } from "./run.mjs";
import { serve } from "./server.mjs";

const { values, positionals } = parseArgs({ options: { all: { type: "boolean" } }, allowPositionals: true });
const LOOKS = [
  [1320, "light"],
  [360, "dark"],
  [1320, "dark"],
  [360, "light"],
];

const [site, browser] = await Promise.all([serve(join(root, "dist/site")), launchChromium()]);
for (const link of positionals) {
  for (const [width, colorScheme] of LOOKS.slice(0, values.all ? 4 : 2)) {
    const page = await browser.newPage({ viewport: { width, height: 900 }, colorScheme });
    page.on("pageerror", (error) => console.error(error));
    await page.goto(`${site.url}#/${link}`);
    await page.locator("margin-lab:is([status=ready], [status=error])").waitFor();
    await page.waitForFunction(() => document.fonts.size > 0);
    await page.locator("margin-plot[aria-busy]").first().waitFor({ state: "detached" });
    const path = `screenshots/${link.replace(/\W+/g, "-").slice(0, 60) || "home"}-${width}-${colorScheme}.png`;
    await page.screenshot({ path: join(root, path), fullPage: true });
    const overflows = await page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
    console.log(path, overflows ? "(wider than the window)" : "");
    await page.close();
  }
}
await browser.close();
site.close();
