import { html, nothing, type TemplateResult } from "lit";
import type { InputFile } from "../engine/protocol";
import type { View } from "../labs/lab";
import { count } from "./format";
import { iconButton } from "./parts";

/** For all the files of one input. Wasm has 4 GB, and reading takes a few times a file's size. */
const MOST_BYTES = 256_000_000;

/** Reads chosen or dropped files, refusing too much before any of it is read. */
export async function readFiles(files: Iterable<File>): Promise<InputFile[]> {
  const chosen = [...files];
  const size = chosen.reduce((total, file) => total + file.size, 0);
  if (size > MOST_BYTES) {
    throw new Error(`That is ${Math.ceil(size / 1e6)} MB of files; the limit is ${MOST_BYTES / 1e6} MB.`);
  }
  return Promise.all(
    chosen.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })),
  );
}

interface FilePicker {
  label: string;
  /** The kinds of file that it takes, in words. */
  hint: string;
  multiple?: boolean;
  /** Replaces the name or number of the open files. */
  name?: string;
  /** Replaces handing the files to the lab as they are. */
  open?(files: InputFile[]): void | Promise<void>;
}

/** A place to drop or choose the files of one input. */
export function filePicker(
  view: View,
  input: string,
  { label, hint, multiple = false, name, open }: FilePicker,
): TemplateResult {
  const take = (files: FileList | null | undefined) => {
    if (!files?.length) return;
    readFiles(multiple ? files : [...files].slice(0, 1))
      .then(open ?? ((read) => view.setFiles(input, read)))
      .catch((error) => view.fail(error));
  };
  const choose = ({ target }: Event) => {
    const field = target as HTMLInputElement;
    take(field.files);
    // So that choosing the same file again, after editing it, is noticed.
    field.value = "";
  };
  const drop = (event: DragEvent) => {
    event.preventDefault();
    take(event.dataTransfer?.files);
  };
  const files = view.files(input);
  const opened = name ?? (files.length > 1 ? count(files.length, "file") : files[0]?.name);
  return html`<div class="file ${files.length > 0 ? "open" : ""}" @dragover=${(event: Event) => event.preventDefault()} @drop=${drop}>
    <label>
      <input type="file" aria-label=${label} ?multiple=${multiple} @change=${choose} />
      <strong>${label}</strong><span>${opened ?? hint}</span>
    </label>
    ${files.length > 0 ? iconButton("close", `Close ${opened}`, () => view.setFiles(input, [])) : nothing}
  </div>`;
}
