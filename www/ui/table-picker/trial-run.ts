import { loadEngine } from "../../engine/engine";
import type { InputFile } from "../../engine/protocol";
import { Session, stamped } from "../../engine/session";
import type { WorkbenchQuery, WorkbenchReply } from "../../generated/full/bindings";
import type { Watch } from "../../labs/lab";

/** Files by the name of their input. */
export type Inputs = Record<string, InputFile[]>;

/** Asks the workbench about files that no lab has yet, so that a bad one replaces nothing. */
export async function trialRun(
  query: WorkbenchQuery,
  files: Inputs,
  watch: Watch,
  settings = {},
): Promise<WorkbenchReply> {
  const session = new Session(await loadEngine("full"));
  const inputs = Object.fromEntries(Object.entries(files).map(([name, list]) => [name, stamped(list)]));
  try {
    return (await session.run({ lab: "workbench", settings, inputs, query, ...watch })) as WorkbenchReply;
  } finally {
    session.close();
  }
}
