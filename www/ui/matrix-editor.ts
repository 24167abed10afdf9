import { html, type TemplateResult } from "lit";
import type { View } from "../labs/lab";
import { typedNumber } from "./field";
import { button } from "./parts";

interface MatrixEditor {
  caption: string;
  rowName(row: number): string;
  colName(col: number): string;
  /** The least and most rows and columns; with them come buttons to add and remove. */
  sizes?: [least: number, most: number];
}

/** A grid of boxes for a matrix setting. */
export function matrixEditor(
  view: View,
  setting: string,
  { caption, rowName, colName, sizes }: MatrixEditor,
): TemplateResult {
  const rows = view.matrix(setting);
  const first = rows[0] ?? [];
  const write = (next: number[][]) => view.set({ [setting]: next });
  const edit = (row: number, col: number, text: string) => {
    if (!Number.isFinite(Number(text)))
      return view.fail(new Error(`${rowName(row)}, ${colName(col)}: "${text}" is not a number.`));
    write(rows.map((cells, r) => cells.map((cell, c) => (r === row && c === col ? Number(text) : cell))));
  };
  const box = (value: number, row: number, col: number) =>
    html`<td><input inputmode="decimal" autocomplete="off" aria-label="${rowName(row)}, ${colName(col)}" class=${value === 0 ? "zero" : ""}
      .value=${String(value)} @change=${(event: Event) => edit(row, col, typedNumber(event))} /></td>`;
  const resize = ([least, most]: [number, number]) => html`<div class="buttons">
    ${button("Add row", () => write([...rows, first.map(() => 0)]), { disabled: rows.length >= most })}
    ${button("Remove row", () => write(rows.slice(0, -1)), { disabled: rows.length <= least })}
    ${button("Add column", () => write(rows.map((row) => [...row, 0])), { disabled: first.length >= most })}
    ${button("Remove column", () => write(rows.map((row) => row.slice(0, -1))), { disabled: first.length <= least })}
  </div>`;
  return html`<div class="matrix-editor">
    <table>
      <caption>${caption}</caption>
      <thead><tr><td></td>${first.map((_, col) => html`<th scope="col">${colName(col)}</th>`)}</tr></thead>
      <tbody>${rows.map((cells, row) => html`<tr><th scope="row">${rowName(row)}</th>${cells.map((value, col) => box(value, row, col))}</tr>`)}</tbody>
    </table>
    ${sizes && resize(sizes)}
  </div>`;
}
