// Projects of other people's, made outside the checkout.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { root } from "../../scripts/run.mjs";
import { serve } from "../../scripts/server.mjs";
import { assertClose } from "../support.mjs";

const endings = [];
after(async () => {
  for (const end of endings.reverse()) await end();
});

/** A folder that holds these files, until the test file ends. */
export function project(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "marginlab-"));
  endings.push(() => rmSync(folder, { recursive: true, maxRetries: 5 }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const options = (env) => ({ cwd: folder, env: { ...process.env, ...env } });
  return {
    folder,
    run: ([program, ...args], env) =>
      execFileSync(program, args, { ...options(env), encoding: "utf8", stdio: "pipe" }),
    copySite: (path) => cpSync(join(root, "dist/site"), join(folder, path), { recursive: true }),
    find: (ending) =>
      join(
        folder,
        readdirSync(folder).find((name) => name.endsWith(ending)),
      ),
    async serve(path) {
      const server = await serve(join(folder, path));
      endings.push(server.close);
      return server.url;
    },
    /** Starts a server, and gives the first address that it prints. */
    start([program, ...args], env) {
      const server = spawn(program, args, options({ NO_COLOR: "1", ...env }));
      const exited = new Promise((resolve) => server.once("exit", resolve));
      endings.push(() => server.kill() && exited);
      let printed = "";
      return new Promise((resolve, reject) => {
        const read = (text) => {
          printed += text;
          const [, address] = /(http:\/\/(?:localhost|127\.0\.0\.1):\d+\/\S*)\s/.exec(printed) ?? [];
          if (address) resolve(address);
        };
        for (const stream of [server.stdout, server.stderr]) stream.on("data", read);
        exited.then(() => reject(new Error(printed)));
      });
    },
  };
}

/** For a person to look at. */
export const photograph = (page, name) =>
  page.screenshot({ path: join(root, `screenshots/hosts/${name}.png`) });

export const TWO_POINTS = 'lab="svm" kernel="linear" c="10" points="0,0,0;2,0,1"';

/** Two points a distance 2 apart have the dual objective 2 / 2². */
export const assertComputes = async (lab) => assertClose((await lab.result()).fit.objective, 0.5, 1e-6);

export async function assertStepsOn(lesson) {
  assert.equal(await lesson.settled(), "ready");
  await lesson.element.getByRole("button", { name: "Next", exact: true }).click();
  assert.equal(await lesson.settled(), "ready");
  assert.equal(await lesson.element.evaluate((node) => node.step), 2);
}

/** Waits until all of the slide on show lies within the window, with a figure large enough to read. */
export async function assertFitsSlide({ page, element, settled }) {
  await settled();
  await page.waitForFunction(() => {
    const boxes = [...document.querySelector("section.present").children].map((child) =>
      child.getBoundingClientRect(),
    );
    return boxes.every(({ top, bottom, right }) => top >= 0 && bottom <= innerHeight && right <= innerWidth);
  });
  await settled();
  const [whole, figure] = [
    await element.boundingBox(),
    await element.locator("canvas").first().boundingBox(),
  ];
  assert.ok(figure.height > whole.height / 3 && figure.y + figure.height <= whole.y + whole.height);
}
