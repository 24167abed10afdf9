// The one importer of tables. A lab gets the file and the person's corrections, which `labs::import` reads.
import { html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import type { ReadTableOptions } from "../../api/table";
import type { InputFile } from "../../engine/protocol";
import type { TablePreview } from "../../generated/full/bindings";
import type { View } from "../../labs/lab";
import { messageOf } from "../elements";
import { filePicker } from "../file-picker";
import { jsonFile, jsonOf } from "../json-file";
import { button, type Content } from "../parts";
import { columnList, layoutControls } from "./preview";
import { trialRun } from "./trial-run";

export interface TablePicker {
  label: string;
  hint?: string;
  /** Called before the lab gets a file other than the one that it has. */
  replacing?(): void;
  /** Takes the place of `openTable`, for a lab that takes other files too. */
  open?(file: InputFile): Promise<void> | void;
}

/** A file on trial, which the lab does not have yet. */
interface Draft {
  file: InputFile;
  options: ReadTableOptions;
  preview?: TablePreview;
  error?: string;
  /** Whether its dialog is open. */
  shown?: boolean;
}

const drafts = () => new Map<string, Draft>();
const CORRECTIONS = "corrections.json";
const filesOf = ({ file, options }: Draft) => [file, jsonFile(CORRECTIONS, options)];

/** The name of the input's table, unless its files are something else, such as several texts. */
export function importedName(view: View, input: string): string | undefined {
  const [file, second] = view.files(input);
  return second?.name === CORRECTIONS ? file?.name : undefined;
}

/** Reads the draft's file with these options. A later reading overrules an earlier one. */
async function read(view: View, draft: Draft, options: ReadTableOptions): Promise<void> {
  draft.options = options;
  try {
    const { preview } = await view.task((watch) => trialRun("preview", { data: filesOf(draft) }, watch));
    if (draft.options === options) Object.assign(draft, { preview, error: undefined });
  } catch (error) {
    if (draft.options === options) draft.error = messageOf(error);
    throw error;
  } finally {
    view.refresh();
  }
}

function hand(view: View, input: string, draft: Draft, picker: TablePicker): void {
  if (view.files(input)[0]?.name !== draft.file.name) picker.replacing?.();
  view.local(drafts).delete(input);
  view.setFiles(input, filesOf(draft));
}

/** Opens a file at once if it can be read. If not, the lab keeps what it has, and the dialog is on offer. */
export async function openTable(
  view: View,
  input: string,
  file: InputFile,
  picker: TablePicker,
): Promise<void> {
  const draft: Draft = { file, options: {} };
  view.local(drafts).set(input, draft);
  await view.task(async () => {
    await read(view, draft, {}).catch((error: Error) => {
      if (error.name === "AbortError") view.local(drafts).delete(input);
      else error.message = `${file.name}: ${error.message}`;
      throw error;
    });
    if (view.local(drafts).get(input) === draft) hand(view, input, draft, picker);
  });
}

/** Shows how the input's open table is read. */
export function reviewTable(view: View, input: string): void {
  const [file, corrections] = view.files(input);
  if (!file) return;
  const draft: Draft = { file, options: jsonOf(corrections) ?? {}, shown: true };
  view.local(drafts).set(input, draft);
  // The dialog shows the error.
  read(view, draft, draft.options).catch(() => {});
}

function showModal(element?: Element): void {
  // Lit calls this before the dialog is in the document.
  queueMicrotask(() => element instanceof HTMLDialogElement && element.isConnected && element.showModal());
}

function dialog(view: View, input: string, draft: Draft, picker: TablePicker): TemplateResult {
  const { file, options, preview, error } = draft;
  const correct = (corrected: ReadTableOptions) => read(view, draft, corrected).catch(() => {});
  const close = ({ target }: Event) => {
    view.local(drafts).delete(input);
    if ((target as HTMLDialogElement).returnValue === "use") hand(view, input, draft, picker);
    view.refresh();
  };
  return html`<dialog class="importer" aria-label="How ${file.name} is read" ${ref(showModal)} @close=${close}>
    <h3>How ${file.name} is read</h3>
    ${layoutControls(preview, options, correct)}
    ${error ? html`<p class="note error" role="alert">${error}</p>` : preview?.notes.map((note) => html`<p class="note">${note}</p>`)}
    ${preview && !error ? columnList(preview, options, correct) : nothing}
    <form method="dialog" class="buttons">
      <button class="primary" value="use" ?disabled=${view.busy || Boolean(error)}>Use this table</button>
      <button>Cancel</button>
      <span class="help" role="status">${view.busy ? "Reading…" : nothing}</span>
    </form>
  </dialog>`;
}

/** What stands under a file picker that takes tables: a box to paste into, and the way to the preview. */
export function tableTools(view: View, input: string, picker: TablePicker): Content {
  const draft = view.local(drafts).get(input);
  const take = (text: string | undefined, event: Event) => {
    if (!text?.trim()) return;
    event.preventDefault();
    (event.target as HTMLTextAreaElement).value = "";
    const file = { name: "Pasted cells", bytes: new TextEncoder().encode(text) };
    openTable(view, input, file, picker).catch((error) => view.fail(error));
  };
  const retry = (refused: Draft) => {
    refused.shown = true;
    view.refresh();
  };
  return html`<div class="table-tools">
      <textarea rows="1" placeholder="Or paste cells" aria-label="Paste cells: ${picker.label}"
        @paste=${(event: ClipboardEvent) => take(event.clipboardData?.getData("text"), event)}
        @change=${(event: Event) => take((event.target as HTMLTextAreaElement).value, event)}></textarea>
      ${importedName(view, input) ? button("Preview", () => reviewTable(view, input)) : nothing}
    </div>
    ${draft?.error && !draft.shown ? html`<p class="note error"><span>${draft.file.name} was not opened.</span>${button("Adjust", () => retry(draft))}</p>` : nothing}
    ${draft?.shown ? dialog(view, input, draft, picker) : nothing}`;
}

/** A place to drop, choose or paste a table: CSV, TSV, xlsx or LIBSVM. */
export function tablePicker(view: View, input: string, picker: TablePicker): TemplateResult {
  const { label, hint = "CSV, TSV, xlsx or LIBSVM. It stays in this browser." } = picker;
  const open = ([file]: InputFile[]) =>
    file && (picker.open ? picker.open(file) : openTable(view, input, file, picker));
  return html`<div class="table-picker">
    ${filePicker(view, input, { label, hint, name: view.files(input)[0]?.name, open })}
    ${tableTools(view, input, picker)}
  </div>`;
}
