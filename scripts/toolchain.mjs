// Installs what the build needs. Tools go into a per-user cache, so a fresh clone does not compile them again.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { output, root, run } from "./run.mjs";

export const wasmTarget = "wasm32-unknown-unknown";

export function ensurePackages() {
  const { devDependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const complete = Object.keys(devDependencies).every((name) => existsSync(join(root, "node_modules", name)));
  // Scripts are skipped because this package's own `prepare` is the build that is calling.
  if (!complete)
    run("npm", ["ci", "--ignore-scripts", "--include=dev"], { shell: process.platform === "win32" });
}

export function ensureWasmTarget() {
  const libraries = output("rustc", ["--print", "target-libdir", "--target", wasmTarget]).trim();
  if (!existsSync(libraries)) run("rustup", ["target", "add", wasmTarget]);
}

export const cacheFolder = (name) =>
  join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "marginlab", name);

/** The folder that holds a crate's programs, compiled on first use. */
function cargoTool(crate, version, ...options) {
  const folder = cacheFolder(`${crate}-${version}`);
  if (!existsSync(join(folder, "bin"))) {
    console.log(`Compiling ${crate} ${version}, once for this user. It takes a few minutes.`);
    // These tools run for a second at a time, so a quick compile is worth more than a fast program.
    const env = { ...process.env, CARGO_PROFILE_RELEASE_OPT_LEVEL: "1" };
    run("cargo", ["install", crate, "--version", version, "--root", folder, ...options], { env });
  }
  return join(folder, "bin");
}

export function wasmBindgenFolder() {
  // The tool must match the library exactly.
  const [, version] = readFileSync(join(root, "Cargo.lock"), "utf8").match(
    /name = "wasm-bindgen"\s+version = "(.+)"/,
  );
  // Its default feature is TLS, which only remote browsers need and which takes minutes to compile.
  return cargoTool("wasm-bindgen-cli", version, "--no-default-features");
}

export const geckodriver = () => join(cargoTool("geckodriver", "0.37.1"), "geckodriver");

/** Runs the tests of tests/wasm in a headless browser. `driver` names its program, as CHROMEDRIVER or GECKODRIVER. */
export function wasmTest(driver) {
  const { CHROMEDRIVER, GECKODRIVER, ...others } = process.env;
  const runner = join(wasmBindgenFolder(), "wasm-bindgen-test-runner");
  const env = { ...others, ...driver, CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER: runner };
  // The whole workspace, so that the libraries have the features of a quick build and are compiled once.
  run("cargo", ["test", "--workspace", "--profile", "quick", "--target", wasmTarget, "--test", "wasm"], {
    env,
  });
}
