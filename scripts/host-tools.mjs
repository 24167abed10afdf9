// Installs the programs that the host tests drive, each on first use, into the per-user cache.
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onPath } from "./programs.mjs";
import { run, stop } from "./run.mjs";
import { cacheFolder } from "./toolchain.mjs";

const PYTHON_PACKAGES = {
  // The linters come with what the Python package imports, whose types they read.
  linters: ["ruff==0.17.8", "mypy==2.5.0", "anywidget==0.11.0", "numpy==2.4.6"],
  jupyter: ["jupyterlab==4.7.0", "anywidget==0.11.0", "pandas==3.1.2"],
  mkdocs: ["mkdocs-material==9.8.3"],
  sphinx: ["sphinx==9.0.4", "myst-parser==5.2.1"],
};

/** A folder is named after what it holds, and counts only once `install` has finished with it. */
function installed(packages, install) {
  const folder = cacheFolder(packages.join("+").replace(/[^\w.+]+/g, "-"));
  const finished = join(folder, "installed");
  if (!existsSync(finished)) {
    console.error(`Installing ${packages.join(", ")}, once for this user.`);
    rmSync(folder, { recursive: true, force: true });
    install(folder);
    writeFileSync(finished, "");
  }
  return folder;
}

/** The folder of an environment's programs. */
export function pythonTools(name) {
  const packages = PYTHON_PACKAGES[name];
  const install = (folder) => {
    run("python3", ["-m", "venv", "--without-pip", folder]);
    run(uv(), ["pip", "install", "--quiet", "--python", folder, ...packages]);
  };
  return join(installed(packages, install), "bin");
}

/** It installs several times as fast as pip. */
export function uv() {
  const install = (folder) => {
    run("python3", ["-m", "venv", folder]);
    run(join(folder, "bin/pip"), ["install", "--quiet", "uv"]);
  };
  return join(installed(["uv"], install), "bin/uv");
}

/** The package's folder. */
export function npmTool(name, version) {
  const install = (folder) => {
    mkdirSync(folder, { recursive: true });
    run("npm", ["install", "--prefix", folder, "--silent", "--no-audit", `${name}@${version}`]);
  };
  return join(installed([`${name}@${version}`], install), "node_modules", name);
}

const micromamba = () =>
  onPath("micromamba") ?? stop("This test installs a program from conda-forge, so put micromamba on PATH.");

/** The folder of the package's own environment. */
export function condaPackage(name, version) {
  const channel = ["--override-channels", "--channel", "conda-forge"];
  const install = (folder) =>
    run(micromamba(), ["create", "-qy", "-p", folder, ...channel, `${name}=${version}`]);
  return installed([`${name}=${version}`], install);
}

/** The start of a command that runs the package's program in that environment. */
export const condaTool = (name, version) => [micromamba(), "run", "-p", condaPackage(name, version), name];
