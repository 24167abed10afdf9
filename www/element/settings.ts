import type { Declaration } from "../generated/full/bindings";
import type { Gesture, Patch } from "../labs/lab";

export type Values = Readonly<Record<string, string>>;

const UNDO_STEPS = 200;

export const parseMatrix = (text: string): number[][] =>
  text
    .split(/[;\n]/)
    .filter((row) => row.trim())
    .map((row) => row.split(",").map(Number));

const asText = (value: NonNullable<Patch[string]>): string =>
  Array.isArray(value) ? value.map((row) => row.join(",")).join(";") : String(value);

export const sameValues = (a: Values, b: Values): boolean =>
  [...Object.keys(a), ...Object.keys(b)].every((name) => a[name] === b[name]);

/** The settings of one lab that differ from their defaults, as text, with undo. Rust checks the values. */
export class Settings {
  values: Values = {};
  private past: Values[] = [];
  private future: Values[] = [];
  private gesture?: Gesture;

  constructor(readonly declarations: Declaration[]) {}

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  declaration(name: string): Declaration | undefined {
    return this.declarations.find((declaration) => declaration.name === name);
  }

  /** `base` with a patch applied. Names that the lab does not declare are dropped. */
  patched(patch: Patch, base = this.values): Values {
    const values: Record<string, string> = {};
    for (const { name, default: usual } of this.declarations) {
      const value = patch[name] === undefined ? base[name] : patch[name];
      const text = asText(value ?? usual);
      if (text !== usual) values[name] = text;
    }
    return values;
  }

  /** Returns whether anything changed, as do `undo` and `redo`. */
  change(values: Values, gesture?: Gesture): boolean {
    if (sameValues(values, this.values)) return false;
    if (gesture === undefined || gesture !== this.gesture)
      this.past = [...this.past.slice(1 - UNDO_STEPS), this.values];
    this.values = values;
    this.gesture = gesture;
    this.future = [];
    return true;
  }

  undo(): boolean {
    return this.travel(this.past, this.future);
  }

  redo(): boolean {
    return this.travel(this.future, this.past);
  }

  private travel(from: Values[], to: Values[]): boolean {
    const values = from.pop();
    if (!values) return false;
    to.push(this.values);
    this.values = values;
    this.gesture = undefined;
    return true;
  }
}
