// Real releases of Firefox from conda-forge, on both sides of the oldest that will do.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { condaPackage } from "../../scripts/host-tools.mjs";
import { requireProgram } from "../../scripts/programs.mjs";
import { output } from "../../scripts/run.mjs";
import { JOURNEYS } from "../browsers/journeys.mjs";
import { firefox, startBrowser } from "../browsers/webdriver.mjs";
import { project } from "./support.mjs";

const hasDbusGlib = () => output("/sbin/ldconfig", ["-p"]).match(/libdbus-glib/);
requireProgram(hasDbusGlib, "libdbus-glib-1-2", "Firefox 100 needs the library dbus-glib.");

const course = project();
course.copySite(".");

async function start(version, context) {
  const binary = join(condaPackage("firefox", version), "bin/FirefoxApp/firefox");
  const browser = await startBrowser(firefox({ binary }));
  context.after(browser.close);
  return [browser, await course.serve(".")];
}

for (const version of ["100.0", "120.0"]) {
  test(`Firefox ${version} is told what is needed`, async (context) => {
    const [browser, site] = await start(version, context);
    for (const page of ["index.html", "offline.html", "embed.html?lab=svm", "course.html"]) {
      await browser.visit(site + page);
      const message = await browser.until(() => {
        const root = document.querySelector("margin-lab")?.shadowRoot ?? document;
        return root.querySelector("[role=alert]")?.textContent;
      });
      assert.match(message, /Firefox 121/, page);
    }
  });
}

test("Firefox 122 works", async (context) => {
  const [browser, site] = await start("122.0", context);
  for (const [title, journey] of Object.entries(JOURNEYS))
    await context.test(title, (context) => journey(browser, site, context));
});
