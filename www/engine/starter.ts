export { default as packed } from "packed:../generated/starter/bindings_bg.wasm";
export { createBindings } from "../generated/starter/factory.js";
