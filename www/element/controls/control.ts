// Makes a setting's control from its declaration.
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Declaration } from "../../generated/full/bindings";
import type { Gesture } from "../../labs/lab";
import { type Field, typed } from "../../ui/field";
import { button, type Content } from "../../ui/parts";
import type { LabView } from "../lab-view";
import { slider } from "./slider";

/** Options whose labels add up to more than this go in a list, not side by side. */
const SEGMENTED_LETTERS = 32;

export const applies = (view: LabView, { name, when }: Declaration): boolean =>
  !view.hides(name) && when.every(([other, values]) => values.includes(view.get(other)));

function choice({ id, label, value, change }: Field, options: [string, string][]): TemplateResult {
  if (options.length <= 4 && options.map(([, text]) => text).join("").length <= SEGMENTED_LETTERS) {
    const radio = ([option, text]: [string, string]) =>
      html`<label><input type="radio" name=${id} .checked=${live(option === value)} @change=${() => change(option)} /><span>${text}</span></label>`;
    return html`<fieldset><legend>${label}</legend><div class="segments">${options.map(radio)}</div></fieldset>`;
  }
  return html`<label for=${id}>${label}</label>
    <select id=${id} @change=${(event: Event) => change(typed(event))}>
      ${options.map(([option, text]) => html`<option value=${option} .selected=${live(option === value)}>${text}</option>`)}
    </select>`;
}

function text({ id, label, value, change }: Field, lines: number): TemplateResult {
  const onInput = (event: Event) => change(typed(event), id);
  return html`<label for=${id}>${label}</label>${
    lines > 1
      ? html`<textarea id=${id} rows=${lines} spellcheck="false" .value=${live(value)} @input=${onInput}></textarea>`
      : html`<input id=${id} type="text" spellcheck="false" .value=${live(value)} @input=${onInput} />`
  }`;
}

function seed({ id, label, value, change }: Field): TemplateResult {
  return html`<div class="control-row">
    <label for=${id}>${label}</label>
    <input id=${id} class="value" inputmode="numeric" .value=${value} @change=${(event: Event) => change(typed(event))} />
    ${button("Next", () => change(String((Number(value) + 1) >>> 0)))}
  </div>`;
}

function flag({ label, value, change }: Field): TemplateResult {
  const on = value !== "false";
  return html`<label class="check"><input type="checkbox" .checked=${live(on)} @change=${() => change(String(!on))} />${label}</label>`;
}

function widget(field: Field, { kind }: Declaration): TemplateResult {
  switch (kind.type) {
    case "number":
      return slider(field, kind);
    case "choice":
      return choice(field, kind.options);
    case "seed":
      return seed(field);
    case "flag":
      return flag(field);
    case "text":
      return text(field, kind.lines);
    case "matrix":
      return text(field, 3);
  }
}

export function control(view: LabView, declaration: Declaration, options?: [string, string][]): Content {
  if (!applies(view, declaration)) return nothing;
  const { name, label, help, resets } = declaration;
  const change = (value: string, gesture?: Gesture) =>
    view.set({ ...Object.fromEntries(resets.map((other) => [other, null])), [name]: value }, gesture);
  const field = { id: `setting-${name}`, label, value: view.get(name), change };
  return html`<div class="control" data-setting=${name}>
    ${options ? choice(field, options) : widget(field, declaration)}
    ${help ? html`<p class="help">${help}</p>` : nothing}
  </div>`;
}
