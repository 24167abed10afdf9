import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  const files = names.flatMap((name) =>
    folders.flatMap((folder) => [join(folder, name), join(folder, `${name}.exe`)]),
  );
  return files.find(existsSync);
}

const USUAL_PLACES = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

export const findChromium = () =>
  process.env.CHROME_BIN ??
  onPath("chromium", "chromium-browser", "google-chrome") ??
  USUAL_PLACES.find(existsSync);

export const launchChromium = () => chromium.launch({ executablePath: findChromium() });
