// What the page side of a lab is, and what it is given. docs/adding-a-lab.md walks through one.
import type { TemplateResult } from "lit";
import type { EngineName } from "../engine/engine";
import type { InputFile, Progress } from "../engine/protocol";
import type { Handle } from "../generated/full/bindings";
import type { Content } from "../ui/parts";

export type XY = [number, number];

/** New values for settings; `null` puts one back to its default. */
export type Patch = Record<string, string | number | boolean | number[][] | null | undefined>;

/** Changes with the same gesture, one after another, are one step to undo. */
export type Gesture = string | object;

/** Something in a figure that can be moved by pointer or keyboard. */
export interface Grip {
  label: string;
  at: XY;
  move(to: XY, gesture: Gesture): void;
  /** A click without a drag, or Enter. */
  tap?(): void;
  /** Delete, or a right click. */
  remove?(): void;
}

export interface PlotOptions {
  /** Replaces the usual effect of dragging one of the plot's handles, which is to write its cells. */
  drag?(handle: Handle, to: XY): Patch;
  /** Things to move besides the plot's handles. */
  grips?(): Grip[];
  /** A click, or Enter, on an empty place. */
  pick?(at: XY): void;
  /** What `pick` does, to complete "Enter …". */
  pickHint?: string;
  /** The pointer or the keyboard cursor is over this place. */
  hover?(at: XY): void;
  /** A place to mark with a cross. */
  cross?: XY;
  /** Buttons to stand beside the title. */
  tools?: Content;
}

export type AskOptions = Partial<Watch>;

/** How work is cancelled, and how it says how far it is. */
export interface Watch {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

export interface Asker<Query = unknown, Reply = unknown> {
  /** Asks the lab's Rust side a question, under the settings and files of the moment. */
  ask(query: Query, options?: AskOptions): Promise<Reply>;
}

/** A lab's settings and files. */
export interface Setup {
  /** The value in use: as given, else as the lab derived it, else the default. */
  get(name: string): string;
  number(name: string): number;
  flag(name: string): boolean;
  matrix(name: string): number[][];
  /** The person's files under an input's name. */
  files(input: string): InputFile[];
}

/** One lab on show. The object stays the same for as long as its element shows that lab. */
export interface View<Numbers = unknown, Query = unknown, Reply = unknown>
  extends Setup,
    Asker<Query, Reply> {
  /** From the last run that succeeded. */
  readonly numbers: Numbers;
  readonly busy: boolean;
  /** The settings that differ from their defaults. */
  readonly settings: Readonly<Record<string, string>>;
  set(patch: Patch, gesture?: Gesture): void;
  /** No files closes the input. Opening "data" also applies the lab's `own` settings. */
  setFiles(input: string, files: InputFile[]): void;
  /** Runs with `context.started` set: the person has asked for long work. */
  start(): void;
  /** Does work of the page's own, such as an export, under the lab's progress bar and Cancel button. */
  task<T>(work: (watch: Watch) => Promise<T>): Promise<T>;
  /** Shows an error that arose on the page, such as an unreadable file. */
  fail(error: unknown): void;

  /** The figure with this id, or nothing if the last run made none. */
  plot(id: string, options?: PlotOptions): Content;
  /** The control of a setting declared as custom. `options` turns a text setting into a list to choose from. */
  control(name: string, options?: [value: string, label: string][]): Content;

  /** Asks, keeping only the newest question and asking it again after each run. `probed` is its answer. */
  probe(query: Query): void;
  readonly probed: Reply | undefined;
  /** Takes a place on each worker of the pool, for as long as `use` runs. */
  inParallel<T>(use: (workers: Asker<Query, Reply>[]) => Promise<T>): Promise<T>;

  /** State of the page alone, such as the chosen tool: made once for each view. Call `refresh` after a change. */
  local<T extends object>(create: () => T): T;
  refresh(): void;
}

/** A headline number. */
export interface Stat {
  label: Content;
  value: string;
  /** A unit or a remark, in smaller type. */
  detail?: Content;
}

/** One click sets the controls: these settings, and the defaults for all others. */
export interface Try {
  title: string;
  /** What to look for. */
  text: Content;
  settings: Patch;
}

/** A file that ships with the labs, fetched when first needed. */
export type Shipped = () => Promise<{ default: string }>;

export interface Lab<Numbers = unknown, Query = unknown, Reply = unknown> {
  /** One or two sentences under the question, saying what to do. */
  intro: Content;
  /** Which wasm module it runs on; the full one unless stated. */
  engine?(setup: Setup): EngineName;
  /** The shipped files that these settings need, by input name. They take the place of the person's files. */
  shipped?(setup: Setup): Record<string, Shipped | undefined>;
  /** The settings that select the person's own data. */
  own?: Patch;
  /** Called when the lab comes on show, before its first run; returns what to do when it goes. */
  mount?(view: View<Numbers, Query, Reply>): () => void;
  /** Called after each change of its settings or files. */
  changed?(view: View<Numbers, Query, Reply>): void;

  /** The main figure. */
  figure(view: View<Numbers, Query, Reply>): Content;
  stats?(view: View<Numbers, Query, Reply>): Stat[];
  /** Controls to stand under a declared one, by its name, or above them all under "". */
  controls?(view: View<Numbers, Query, Reply>): Record<string, Content>;
  /** The formula, with the present numbers in it. */
  formula?(view: View<Numbers, Query, Reply>): Content;
  /** Further figures and tables. */
  details?(view: View<Numbers, Query, Reply>): Content;
  explanation(view: View<Numbers, Query, Reply>): TemplateResult;
  tries: Try[];
}
