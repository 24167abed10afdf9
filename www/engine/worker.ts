import type { PackedPlot } from "../generated/types";
import type { Bindings } from "./engine";
import type { Readers } from "./files";
import { Host } from "./host";
import type { ToHost } from "./protocol";
import { rehearse } from "./rehearse";

/** Put before this script by `connect`. */
declare const createBindings: () => Bindings;
declare const createReaders: () => Readers;

let module: WebAssembly.Module;

function newInstance(): Bindings {
  const wasm = createBindings();
  wasm.initSync({ module });
  return wasm;
}

const host = new Host(createBindings(), createReaders, (message) => {
  if (message.type === "done")
    rehearse((message.value as { plots?: PackedPlot[] } | null)?.plots ?? [], newInstance);
  self.postMessage(message);
});

self.onmessage = ({ data }: MessageEvent<ToHost>) => {
  if (data.type === "start") module = data.module;
  host.receive(data);
};
