// Drives Firefox and WebKit through their own WebDriver servers. Playwright drives only its own builds of them.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { setTimeout as pause } from "node:timers/promises";
import { root } from "../../scripts/run.mjs";
import { serve } from "../../scripts/server.mjs";
import { geckodriver } from "../../scripts/toolchain.mjs";

const TAB = "\ue004";
const CONTROL = "\ue009";

const press = (value) => ["keyDown", "keyUp"].map((type) => ({ type, value }));

/** `options` are geckodriver's, such as the `binary` to run. */
export const firefox = (options) => ({
  command: () => [geckodriver()],
  capabilities: { "moz:firefoxOptions": { args: ["-headless"], ...options } },
});

async function freePort() {
  const { url, close } = await serve(root);
  close();
  return new URL(url).port;
}

async function startDriver({ command }) {
  const [[program, ...options], port] = [command(), await freePort()];
  const driver = spawn(program, [...options, `--port=${port}`], { stdio: "ignore", detached: true });
  const send = async (path, body, method = "POST") => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      headers: { "content-type": "application/json" },
      body: body && JSON.stringify(body),
    });
    const { value } = await response.json();
    assert.ok(response.ok, `${value?.error}: ${value?.message}`);
    return value;
  };
  for (let tries = 0; tries < 100 && !(await send("/status", undefined, "GET").catch(() => false)); tries++)
    await pause(200);
  return { send, stop: () => process.kill(-driver.pid) };
}

/** Runs in the page: the first part of a lab or a lesson that matches and holds the text. */
function part(selector, text) {
  const parts = document.querySelector("margin-lab, margin-lesson")?.shadowRoot?.querySelectorAll(selector);
  const found = [...(parts ?? [])].find(({ textContent }) => textContent.includes(text));
  found?.scrollIntoView({ block: "center", behavior: "instant" });
  return found;
}

/** Runs in the page: the middle of a part, once the lab is at rest. */
function middleOf(part) {
  const { x, y, width, height } = part.getBoundingClientRect();
  const isAtRest = part.getRootNode().host.status === "ready";
  return isAtRest && { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
}

export async function startBrowser(browser) {
  const driver = await startDriver(browser);
  const { sessionId } = await driver
    .send("/session", { capabilities: { alwaysMatch: browser.capabilities } })
    .catch((error) => {
      driver.stop();
      throw error;
    });
  const send = (path, ...rest) => driver.send(`/session/${sessionId}${path}`, ...rest);
  await send("/window/rect", { width: 1320, height: 950 });

  /** Runs a function in the page until it gives something. */
  async function until(inPage, ...args) {
    for (const deadline = Date.now() + 60_000; Date.now() < deadline; await pause(50)) {
      const value = await send("/execute/sync", { script: `return (${inPage})(...arguments)`, args });
      if (value) return value;
    }
    assert.fail(`Waited in vain for ${inPage} with ${args}`);
  }

  // Within a shadow root, the drivers' own commands to click a box and to type in it miss it.
  const act = (type, actions) => send("/actions", { actions: [{ type, id: type, actions }] });
  async function click(selector, text = "") {
    const middle = await until(middleOf, await until(part, selector, text));
    const presses = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
    await act("pointer", [{ type: "pointerMove", ...middle }, ...presses]);
  }

  return {
    until,
    click,
    visit: (url) => send("/url", { url }),
    async pick(selector, file) {
      const [id] = Object.values(await until(part, selector, ""));
      await send(`/element/${id}/value`, { text: file });
    },
    /** Replaces a box's text and leaves it. */
    async type(selector, text) {
      await click(selector);
      const [down, up] = press(CONTROL);
      await act("key", [down, ...press("a"), up, ...[...text, TAB].flatMap(press)]);
    },
    photograph: async () => Buffer.from(await send("/screenshot", undefined, "GET"), "base64"),
    close: () => send("", undefined, "DELETE").finally(driver.stop),
  };
}
