// A browser compiles each wasm function at its first call, and shares that code between threads. So the worker
// draws each new figure once, on nothing, and the main thread is spared a stall of compiling.
import type { PackedPlot, Viewport } from "../generated/types";
import type { Bindings } from "./engine";

const theme = { text: 0, muted: 0, faint: 0, paper: 0, accent: 0, classes: [], font: "" };
const VIEWPORT: Viewport = { width: 400, maxHeight: 300, fills: false, yaw: 0, pitch: 0, theme };

/** A canvas, its context and the size of a text, all in one. */
const blank = new Proxy({} as HTMLCanvasElement, {
  get: (_, name) => (name === "width" || name === "height" ? 1 : () => blank),
});

const rehearsed = new Set<string>();

/** `start` makes an instance apart from the labs', which a trap here must not spoil. */
export function rehearse(plots: PackedPlot[], start: () => Bindings): void {
  const unseen = plots.filter(({ id }) => !rehearsed.has(id));
  if (unseen.length === 0) return;
  // The bindings check a context against this class, which workers lack.
  Object.assign(self, { CanvasRenderingContext2D: Object });
  try {
    const wasm = start();
    for (const { id, bytes } of unseen) {
      rehearsed.add(id);
      wasm.drawPlot(bytes, VIEWPORT, 1, blank, blank);
    }
  } catch {
    // The real drawing will meet the same fault, and report it.
  }
}
