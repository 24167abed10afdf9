// Finds the programs that the tests drive.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { stop } from "./run.mjs";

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

/** Returns what `find` finds, after installing Debian's package where that needs no password. */
export function requireProgram(find, debianPackage, advice) {
  if (!find() && process.getuid?.() === 0 && onPath("apt-get")) {
    spawnSync("sh", ["-c", `apt-get update && apt-get install -y ${debianPackage}`], { stdio: "inherit" });
  }
  return find() ?? stop(`${advice}\nOn Debian: sudo apt-get install ${debianPackage}`);
}
