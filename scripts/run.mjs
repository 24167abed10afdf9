import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** Runs a program in the project's folder, and ends the script if it fails. */
export function run(program, args, options = {}) {
  const { status, error, stdout } = spawnSync(program, args, {
    cwd: root,
    stdio: "inherit",
    encoding: "utf8",
    maxBuffer: 1 << 28,
    ...options,
  });
  if (error?.code === "ENOENT") stop(`"${program}" was not found. The README lists what to install.`);
  if (status !== 0) stop(`Failed: ${program} ${args.join(" ")}`);
  return stdout;
}

/** Like `run`, but returns what the program printed. */
export const output = (program, args) => run(program, args, { stdio: ["ignore", "pipe", "inherit"] });

export function stop(message) {
  console.error(message);
  process.exit(1);
}
