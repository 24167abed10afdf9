// Makes a setting's control from its declaration.
import { html, nothing, type TemplateResult } from "lit";
import type { Declaration } from "../../generated/full/bindings";
import type { Gesture } from "../../labs/lab";
import { choice, type Field, flag, seed, text } from "../../ui/field";
import type { Content } from "../../ui/parts";
import type { LabView } from "../lab-view";
import { slider } from "./slider";

export const applies = (view: LabView, { name, when }: Declaration): boolean =>
  !view.hides(name) && when.every(([other, values]) => values.includes(view.get(other)));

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
