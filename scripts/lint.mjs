// `npm run lint`. The build comes first because the TypeScript types are generated from the Rust ones.
import { run } from "./run.mjs";
import { wasmTarget } from "./toolchain.mjs";

const clippy = (...options) => run("cargo", ["clippy", ...options, "--", "--deny", "warnings"]);

run(process.execPath, ["scripts/build.mjs"]);
run("cargo", ["fmt", "--check"]);
clippy("--all-targets");
clippy("--all-targets", "--target", wasmTarget);
clippy("--no-default-features", "--target", wasmTarget);
run(process.execPath, ["node_modules/@biomejs/biome/bin/biome", "check", "--error-on-warnings"]);
run(process.execPath, ["node_modules/typescript/bin/tsc"]);
