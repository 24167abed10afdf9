import type { WorkbenchNumbers, WorkbenchQuery, WorkbenchReply } from "../../generated/full/bindings";
import type { Inputs } from "../../ui/table-picker/trial-run";
import type { Patch, View } from "../lab";

export type Bench = View<WorkbenchNumbers, WorkbenchQuery, WorkbenchReply>;

/** A person's work: the settings, and the files under each of `INPUTS`. */
export interface Work {
  settings: Record<string, string>;
  files: Inputs;
}

export const INPUTS = ["data", "test", "new", "model", "notebook"];

export const workOf = (view: Bench): Work => ({
  settings: { ...view.settings },
  files: Object.fromEntries(INPUTS.map((input) => [input, view.files(input)])),
});

/** Replaces all settings and files. */
export function resume(view: Bench, { settings, files }: Work): void {
  for (const input of INPUTS) view.setFiles(input, files[input] ?? []);
  const defaults: Patch = Object.fromEntries(Object.keys(view.settings).map((name) => [name, null]));
  view.set({ ...defaults, ...settings });
}
