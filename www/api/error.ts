/** The kinds of fault. These names never change. */
export type ErrorCode =
  | "invalid-option"
  | "invalid-value"
  | "shape-mismatch"
  | "not-enough-data"
  | "not-separable"
  | "bad-file"
  | "newer-format"
  | "too-large"
  | "numeric-failure"
  | "unsupported"
  | "not-initialised"
  | "internal";

/** What every function throws on bad input. */
export interface MarginlabError extends Error {
  code: ErrorCode;
}

/** @internal */
export const failure = (code: ErrorCode, message: string): MarginlabError =>
  Object.assign(new Error(message), { code });
