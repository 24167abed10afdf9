// The controls that depend on what the table holds.
import { html, nothing } from "lit";
import { button, type Content } from "../../ui/parts";
import { listed } from "../inputs";
import type { Controls } from "../lab";
import { isSearching, search } from "./search";
import type { Bench } from "./view";

/** No run need have succeeded, so there may be no numbers. */
export function targetControls(view: Bench, names: string[]): Content {
  const { table, target } = view.numbers ?? {};
  const holdsNumbers = table?.columns.some(({ name, kind }) => name === target && kind === "number");
  return [
    view.control("target", listed(names), { guess: true }),
    holdsNumbers && !view.get("threshold") ? view.control("task") : nothing,
  ];
}

/** The person's own table has these under its picker. */
function shippedControls(view: Bench): Content {
  const { table } = view.numbers;
  if (!table || view.get("data") === "own") return nothing;
  return [
    view.get("data") === "noise"
      ? html`<p class="help credit">2,000 random features, and a coin to predict.</p>`
      : nothing,
    targetControls(
      view,
      table.columns.map(({ name }) => name),
    ),
  ];
}

export function searchButton(view: Bench): Content {
  const { model } = view.numbers;
  if (!model) return nothing;
  const label =
    model.search.gammas.length > 0
      ? `Search for C and ${view.get("kernel") === "rbf" && view.get("width") === "sigma" ? "σ" : "γ"}`
      : "Search for C";
  return button(label, () => search(view), { primary: true, disabled: isSearching(view) });
}

export function controls(view: Bench): Controls<"workbench"> {
  const { texts, ignored, sparse, step } = view.numbers;
  const hasWords = texts.some((name) => !ignored.includes(name));
  const hasTerms = hasWords || sparse;
  return {
    data: shippedControls(view),
    threshold:
      hasWords && step === "prepare"
        ? [view.control("weighting"), view.control("stop-words"), view.control("stem")]
        : nothing,
    scale: hasTerms ? nothing : view.control("method"),
    select: view.control(hasTerms ? "terms" : "keep"),
    reduce: view.control(hasTerms ? "dimensions" : "components"),
    width: searchButton(view),
  };
}
