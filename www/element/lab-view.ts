import { nothing } from "lit";
import type { InputFile, Progress } from "../engine/protocol";
import type { Declaration, PackedOutcome } from "../generated/full/bindings";
import type { Asker, AskOptions, Gesture, Lab, Patch, PlotOptions, View, Watch } from "../labs/lab";
import type { Entry } from "../labs/registry";
import type { Content } from "../ui/parts";
import { Computer } from "./computer";
import { control } from "./controls/control";
import { Newest } from "./newest";
import { figure } from "./plot/figure";
import { parseMatrix, Settings, type Values } from "./settings";

/** Quicker work shows no progress bar, which would only flicker. */
const SHOW_PROGRESS_AFTER_MS = 200;

/** What a view needs of the element that shows it. */
export interface Owner {
  hides(name: string): boolean;
  refresh(): void;
  emit(type: "change" | "result" | "error", detail: unknown): void;
}

/** The state of one lab on show: its settings and files, and the last outcome that they gave. */
export class LabView implements View {
  readonly store: Settings;
  readonly computer: Computer;
  outcome?: PackedOutcome;
  error?: unknown;
  progress?: Progress;
  /** Whether the last run was cancelled, so that the figure is behind the controls. */
  cancelled = false;
  probed: unknown;

  private readonly runs = new Newest(() => this.afterRun());
  private readonly probes = new Newest(() => this.refresh());
  /** The page's own work, with its progress once that is worth showing. */
  readonly tasks = new Map<AbortController, Progress | undefined>();
  private readonly locals = new Map<unknown, object>();
  private lastProbe?: unknown;
  private unmount?: () => void;
  private shown = false;

  constructor(
    readonly entry: Entry,
    readonly lab: Lab,
    declarations: Declaration[],
    private readonly owner: Owner,
  ) {
    this.store = new Settings(declarations);
    this.computer = new Computer(entry.id, lab, this);
  }

  get numbers(): unknown {
    return this.outcome?.numbers;
  }

  get busy(): boolean {
    return this.runs.busy || this.tasks.size > 0;
  }

  get settings(): Values {
    return this.store.values;
  }

  /** Starts computing, or carries on after `suspend`. */
  resume(): void {
    if (this.shown) return;
    this.shown = true;
    this.unmount = this.lab.mount?.(this);
    this.run(false);
  }

  /** Stops all work and frees the worker, keeping the settings and files. */
  suspend(): void {
    this.shown = false;
    this.unmount?.();
    this.unmount = undefined;
    this.runs.cancel();
    this.probes.cancel();
    for (const task of this.tasks.keys()) task.abort();
    this.computer.release();
  }

  get(name: string): string {
    const derived = this.outcome?.derived.find(([setting]) => setting === name)?.[1];
    return this.settings[name] ?? derived ?? this.store.declaration(name)?.default ?? "";
  }

  number(name: string): number {
    return Number(this.get(name));
  }

  flag(name: string): boolean {
    return this.get(name) !== "false";
  }

  matrix(name: string): number[][] {
    return parseMatrix(this.get(name));
  }

  files(input: string): InputFile[] {
    return this.computer.files(input);
  }

  set(patch: Patch, gesture?: Gesture): void {
    this.changed(this.store.change(this.store.patched(patch), gesture));
  }

  /** These settings, and the defaults for all others. */
  replace(patch: Patch): void {
    this.changed(this.store.change(this.store.patched(patch, {})));
  }

  undo(): void {
    this.changed(this.store.undo());
  }

  redo(): void {
    this.changed(this.store.redo());
  }

  setFiles(input: string, files: InputFile[]): void {
    this.computer.setFiles(input, files);
    if (input === "data" && files.length > 0) this.store.change(this.store.patched(this.lab.own ?? {}));
    this.changed(true);
  }

  start(): void {
    this.run(true);
  }

  cancel(): void {
    this.cancelled = this.runs.busy;
    this.runs.cancel();
    for (const task of this.tasks.keys()) task.abort();
  }

  async task<T>(work: (watch: Watch) => Promise<T>): Promise<T> {
    const task = new AbortController();
    const show = (progress: Progress | undefined) => {
      this.tasks.set(task, progress);
      this.refresh();
    };
    let latest: Progress = { stage: "Working", done: 0 };
    const onProgress = (progress: Progress) => {
      latest = progress;
      if (this.tasks.get(task)) show(progress);
    };
    const timer = setTimeout(() => show(latest), SHOW_PROGRESS_AFTER_MS);
    show(undefined);
    try {
      return await work({ signal: task.signal, onProgress });
    } catch (error) {
      throw task.signal.aborted ? new DOMException("Cancelled.", "AbortError") : error;
    } finally {
      clearTimeout(timer);
      task.abort();
      this.tasks.delete(task);
      this.afterRun();
    }
  }

  fail(error: unknown): void {
    if (error instanceof DOMException && error.name === "AbortError") return;
    this.error = error;
    this.owner.emit("error", error);
    this.refresh();
  }

  hides(name: string): boolean {
    return this.owner.hides(name);
  }

  plot(id: string, options: PlotOptions = {}): Content {
    const plot = this.outcome?.plots.find((plot) => plot.id === id);
    return plot && !this.hides(id) ? figure(this, plot, options) : nothing;
  }

  control(name: string, options?: [string, string][]): Content {
    const declaration = this.store.declaration(name);
    return declaration ? control(this, declaration, options) : nothing;
  }

  ask(query: unknown, options?: AskOptions): Promise<unknown> {
    return this.computer.run({ ...options, settings: this.settings, query });
  }

  probe(query: unknown): void {
    this.lastProbe = query;
    if (this.busy || !this.shown) return;
    this.probes.request(async (signal) => {
      // A run under the same settings has already shown any error.
      this.probed = await this.ask(query, { signal }).catch(() => undefined);
    });
  }

  inParallel<T>(use: (workers: Asker[]) => Promise<T>): Promise<T> {
    return this.computer.inParallel((workers) =>
      use(
        workers.map((run) => ({
          ask: (query, options) => run({ ...options, settings: this.settings, query }),
        })),
      ),
    );
  }

  local<T extends object>(create: () => T): T {
    if (!this.locals.has(create)) this.locals.set(create, create());
    return this.locals.get(create) as T;
  }

  refresh(): void {
    this.owner.refresh();
  }

  private changed(didChange: boolean): void {
    if (!didChange) return;
    this.run(false);
    this.lab.changed?.(this);
    this.owner.emit("change", this.settings);
  }

  private run(started: boolean): void {
    this.cancelled = false;
    if (this.shown) this.runs.request((signal) => this.compute(started, signal));
    this.refresh();
  }

  private async compute(started: boolean, signal: AbortSignal): Promise<void> {
    const onProgress = (progress: Progress) => {
      if (!this.progress) return;
      this.progress = progress;
      this.refresh();
    };
    const timer = setTimeout(() => {
      this.progress = { stage: "Working", done: 0 };
      this.refresh();
    }, SHOW_PROGRESS_AFTER_MS);
    try {
      this.outcome = (await this.computer.run({
        settings: this.settings,
        started,
        signal,
        onProgress,
      })) as PackedOutcome;
      this.error = undefined;
      this.owner.emit("result", this.numbers);
    } catch (error) {
      if (!signal.aborted && !this.runs.superseded) this.fail(error);
    } finally {
      clearTimeout(timer);
      this.progress = undefined;
    }
  }

  private afterRun(): void {
    if (this.lastProbe !== undefined && !this.cancelled) this.probe(this.lastProbe);
    this.refresh();
  }
}
