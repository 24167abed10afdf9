import type * as FullBindings from "../generated/full/bindings";
import { unpack } from "./unpack";

export type Bindings = typeof FullBindings;

/** "starter" holds only the drawing code and the `svm` lab, so that the first download is small. */
export type EngineName = "starter" | "full";

/** A compiled wasm module, with an instance for drawing on the main thread. */
export class Engine {
  private instance?: Bindings;

  constructor(
    readonly name: EngineName,
    readonly module: WebAssembly.Module,
    readonly createBindings: () => Bindings,
  ) {}

  /** Calls into wasm. A trap leaves the instance's memory in doubt, so the next call gets a new one. */
  call<T>(use: (wasm: Bindings) => T): T {
    if (!this.instance) {
      this.instance = this.createBindings();
      this.instance.initSync({ module: this.module });
    }
    try {
      return use(this.instance);
    } catch (error) {
      this.instance = undefined;
      throw error;
    }
  }
}

const OLD_BROWSER = "This lab needs Chrome 91, Firefox 113, Safari 16.4 or a later browser.";
const FORBIDDEN =
  "This site's Content Security Policy forbids WebAssembly. Add 'wasm-unsafe-eval' to its script-src.";

/** The smallest module that uses simd128: a function that returns a v128 local. */
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 1, 1, 123, 32, 0, 11,
];

async function compile(name: EngineName): Promise<Engine> {
  const capable =
    "DecompressionStream" in window && window.WebAssembly?.validate(Uint8Array.from(SIMD_PROBE));
  if (!capable) throw new Error(OLD_BROWSER);
  const { packed, createBindings } = await (name === "full" ? import("./full") : import("./starter"));
  const module = await WebAssembly.compile(await unpack(packed)).catch((error: Error) => {
    throw /CSP|Content.Security|unsafe-eval/i.test(error.message) ? new Error(FORBIDDEN) : error;
  });
  return new Engine(name, module, createBindings);
}

const engines = new Map<EngineName, Promise<Engine>>();

/** One download and one compilation for every element on the page. */
export function loadEngine(name: EngineName): Promise<Engine> {
  let engine = engines.get("full") ?? engines.get(name);
  if (!engine) {
    engine = compile(name);
    engines.set(name, engine);
    engine.catch(() => engines.delete(name));
  }
  return engine;
}
