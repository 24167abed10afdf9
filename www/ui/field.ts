// Labelled form fields.
import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Gesture } from "../labs/lab";
import { button } from "./parts";

/** Options whose labels add up to more than this go in a list, not side by side. */
const SEGMENTED_LETTERS = 32;

/** What every kind of control is given. */
export interface Field {
  id: string;
  label: string;
  value: string;
  change(value: string, gesture?: Gesture): void;
}

export const typed = (event: Event): string => (event.target as HTMLInputElement).value;

/** A typed number as settings write it. Three digits after a comma may be thousands, so Rust is left to refuse them. */
export const typedNumber = (event: Event): string =>
  typed(event)
    .trim()
    .replace(/^(∞|inf)$/i, "Infinity")
    .replace(/−/g, "-")
    .replace(/(?<=^-?0),|,(?!\d{3}$)/, ".");

export function choice({ id, label, value, change }: Field, options: [string, string][]): TemplateResult {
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

export function text({ id, label, value, change }: Field, lines: number): TemplateResult {
  const onInput = (event: Event) => change(typed(event), id);
  return html`<label for=${id}>${label}</label>${
    lines > 1
      ? html`<textarea id=${id} rows=${lines} spellcheck="false" .value=${live(value)} @input=${onInput}></textarea>`
      : html`<input id=${id} type="text" spellcheck="false" .value=${live(value)} @input=${onInput} />`
  }`;
}

export function seed({ id, label, value, change }: Field): TemplateResult {
  return html`<div class="control-row">
    <label for=${id}>${label}</label>
    <input id=${id} class="value" inputmode="numeric" .value=${value} @change=${(event: Event) => change(typed(event))} />
    ${button("Next", () => change(String((Number(value) + 1) >>> 0)))}
  </div>`;
}

export function flag({ label, value, change }: Field): TemplateResult {
  const on = value !== "false";
  return html`<label class="check"><input type="checkbox" .checked=${live(on)} @change=${() => change(String(!on))} />${label}</label>`;
}
