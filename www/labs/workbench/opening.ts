// The ways in for a table or a project.
import { html, type TemplateResult } from "lit";
import type { InputFile } from "../../engine/protocol";
import { readFiles } from "../../ui/file-picker";
import type { Content } from "../../ui/parts";
import { openTable, type TablePicker } from "../../ui/table-picker";
import { trialRun } from "../../ui/table-picker/trial-run";
import { readProject } from "./project";
import { type Bench, resume } from "./view";

export function openProject(view: Bench, { bytes }: InputFile): Promise<void> {
  return view.task(async (watch) => {
    const work = await readProject(bytes);
    await trialRun("check", work.files, watch, work.settings);
    resume(view, work);
  });
}

const openFile = (view: Bench, file: InputFile) =>
  file.name.endsWith(".marginlab")
    ? openProject(view, file)
    : openTable(view, "data", file, dataPicker(view));

export const dataPicker = (view: Bench): TablePicker => ({
  label: "Your table",
  open: (file) => openFile(view, file),
  replacing() {
    view.setFiles("test", []);
    view.set({ step: "table", target: null, ignore: null, c: null, gamma: null });
  },
});

/** A file dropped beside the picker would otherwise make the browser leave the page. */
export function dropZone(view: Bench, content: Content): TemplateResult {
  const drop = (event: DragEvent) => {
    const dropped = event.dataTransfer?.files[0];
    if (event.defaultPrevented || !dropped) return;
    event.preventDefault();
    readFiles([dropped])
      .then(([file]) => file && openFile(view, file))
      .catch((error) => view.fail(error));
  };
  return html`<div class="section" @dragover=${(event: Event) => event.preventDefault()} @drop=${drop}>${content}</div>`;
}
