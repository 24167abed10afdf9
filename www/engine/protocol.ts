// The messages between the page and a worker.
import type { ExerciseRequest } from "../generated/full/bindings";

export interface InputFile {
  name: string;
  bytes: Uint8Array;
}

/** The files under one name. The stamp stands for them, so that a worker is sent them only once. */
export interface Input {
  stamp: number;
  files: InputFile[];
}

export interface Request {
  lab: string;
  settings: Record<string, string>;
  /** Makes this a side question to the lab, not a run. */
  query?: unknown;
  /** Makes this a step of one of the lab's exercises. Only the full module has them. */
  exercise?: ExerciseRequest;
  /** Whether the person asked for long work to start. */
  started?: boolean;
}

export interface Progress {
  stage: string;
  /** From 0 to 1. */
  done: number;
}

export type ToHost =
  | { type: "start"; module: WebAssembly.Module }
  | { type: "put"; session: number; name: string; input: Input }
  | { type: "close"; session: number }
  | { type: "run"; session: number; job: number; request: Request }
  | { type: "cancel"; job: number };

export type FromHost =
  | { type: "ready" }
  | { type: "progress"; job: number; progress: Progress }
  | { type: "done"; job: number; value: unknown }
  | { type: "failed"; job: number; code: string; message: string }
  | { type: "cancelled"; job: number }
  | { type: "crashed"; job?: number; message: string };
