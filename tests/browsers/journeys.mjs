// What a person does in any browser, with its own clicks and keys. `site` is the address of the built site.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { assertAllClose, assertClose } from "../support.mjs";

/** Runs in the page. */
function whenSettled(selector) {
  const element = document.querySelector(selector);
  if (!["ready", "error"].includes(element?.status)) return null;
  const canvas = element.shadowRoot.querySelector("canvas");
  return {
    fault: element.shadowRoot.querySelector(".error")?.textContent ?? null,
    inked: canvas?.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean),
  };
}

export async function assertDrawn(browser, selector) {
  const { fault, inked } = await browser.until(whenSettled, selector);
  assert.deepEqual({ selector, fault, inked }, { selector, fault: null, inked: true });
}

/** Runs in the page. */
function resultOf(rows) {
  const { status, result } = document.querySelector("margin-lab");
  return status === "ready" && result.rows === rows && JSON.stringify(result);
}

export const JOURNEYS = {
  async "a file is opened, and is still there after a reload"(browser, site, context) {
    const folder = mkdtempSync(join(tmpdir(), "marginlab-"));
    context.after(() => rmSync(folder, { recursive: true }));
    const path = join(folder, "own.csv");
    writeFileSync(path, "x;y;class\r\n-1,5;0;no\r\n0;0;no\r\n2;0;yes\r\n3,5;0;yes\r\n4;1;yes\r\n");
    const address = `${site}embed.html?lab=svm&source=file&kernel=linear&c=10`;
    await browser.visit(address);
    await browser.pick('[type=file][aria-label="Training file"]', path);
    // The nearest points of the two classes are 2 apart, so the dual objective is 2 / 2².
    assertClose(JSON.parse(await browser.until(resultOf, 5)).fit.objective, 0.5, 1e-6);
    await browser.visit(address);
    assertClose(JSON.parse(await browser.until(resultOf, 5)).fit.objective, 0.5, 1e-6);
  },

  async "a point is typed"(browser, site) {
    await browser.visit(`${site}embed.html?lab=svm&kernel=linear&c=10&points=1,1,0;4,3,1`);
    await browser.click("summary", "Type the points");
    await browser.click(".matrix-editor button", "Add row");
    for (const [name, text] of Object.entries({ Class: "B", "x₁": "6/2", "x₂": "3" }))
      await browser.type(`[aria-label="3, ${name}"]`, text);
    await browser.until(() => document.querySelector("margin-lab").settings.points.endsWith(",3,1"));
    // The line halfway between (1, 1) and (3, 3).
    assertAllClose(JSON.parse(await browser.until(resultOf, 3)).fit.line, [0.5, 0.5, -2], 1e-6);
  },

  async "a lesson is stepped through"(browser, site) {
    await browser.visit(`${site}#/learn/margin`);
    const steps = await browser.until(() => document.querySelector("margin-lesson")?.steps.length);
    for (let step = 2; step <= steps; step++) {
      await assertDrawn(browser, "margin-lesson");
      await browser.click(".turn button", "Next");
      await browser.until((step) => document.querySelector("margin-lesson").step === step, step);
    }
    await assertDrawn(browser, "margin-lesson");
  },
};
