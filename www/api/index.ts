export { init } from "./engine.js";
export type { ErrorCode, MarginlabError } from "./error.js";
export type { Label, Matrix, Rows, Sparse } from "./rows.js";
