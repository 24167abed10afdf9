export { default as packed } from "packed:../generated/full/bindings_bg.wasm";
export { createBindings } from "../generated/full/factory.js";
