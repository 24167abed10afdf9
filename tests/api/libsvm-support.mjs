// Runs the programs of LIBSVM and LIBLINEAR on files in a folder of their own.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { onPath } from "../../scripts/programs.mjs";

export const needsProgram = (name) => ({ skip: !onPath(name) && `${name} is not installed` });

const folder = mkdtempSync(join(tmpdir(), "marginlab-svm-"));
after(() => rmSync(folder, { recursive: true }));
export const run = (command) =>
  execFileSync(command.split(" ")[0], command.split(" ").slice(1), { cwd: folder, stdio: "pipe" });
export const write = (name, text) => writeFileSync(join(folder, name), text);
export const read = (name) => readFileSync(join(folder, name), "utf8");

/** Four classes that overlap enough to tie some votes, with labels out of order, and zeros left out. */
export function sample(count, start, firstIndex) {
  const line = (row) => {
    const values = [1, 2, 3].map((k) => 3 * Math.sin(row * row * k) + ((row >> (k - 1)) & 1) * 2 + k);
    const pairs = values.flatMap((value, col) =>
      value < 0 ? [] : `${col + firstIndex}:${value.toFixed(2)}`,
    );
    return `${[7, -2, 3, 0][row % 4]} ${pairs.join(" ")}\n`;
  };
  return Array.from({ length: count }, (_, row) => line(start + row)).join("");
}
