import { readFileSync } from "node:fs";

export const goTo = (lab, step) => lab.press(new RegExp(`^${step} `));

/** Presses an export button, and returns the bytes of the download. */
export async function save(lab, label) {
  const [download] = await Promise.all([lab.page.waitForEvent("download"), lab.press(label)]);
  return readFileSync(await download.path());
}

export const lastColumn = (csv) =>
  String(csv)
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.slice(line.lastIndexOf(",") + 1));
