// What the pages on points without classes share (playground/src/labs/scatter).
import { html, nothing } from "lit";
import type { KernelSum, Suited } from "../../generated/types";
import { count, number } from "../../ui/format";
import { longEquation, type Slot, tex } from "../../ui/math";
import { button, type Content, classMarker, help, icon } from "../../ui/parts";
import type { Grip, PlotOptions, View } from "../lab";
import { typedPoints } from "./own-points";
import { editPoints, newBrush, toolButton } from "./point-editor";
import { factor, type Term, terms, toDigits } from "./terms";

/** The options that make a plot an editor of the `points` setting. */
export function scatterEditor(view: View): PlotOptions {
  const isErasing = () => view.local(newBrush).tool === "erase";

  function grip([x = 0, y = 0]: number[], index: number): Grip {
    const remove = () => editPoints(view, (points) => points.splice(index, 1));
    return {
      label: `Point ${index + 1}`,
      at: [x, y],
      move: (to, gesture) => editPoints(view, (points) => points.splice(index, 1, to), gesture),
      tap: () => isErasing() && remove(),
      remove,
    };
  }

  return {
    grips: () => view.matrix("points").map(grip),
    pick: (at) => isErasing() || editPoints(view, (points) => points.push(at)),
    snaps: true,
    pickHint: "adds a point",
    tools: html`<span class="tools" role="group" aria-label="What a click does">
      ${toolButton(view, 0, "Add points", [classMarker(0), "Add"])}
      ${toolButton(view, "erase", "Erase points", icon("erase"))}
    </span>`,
  };
}

/** The table of points shows wherever the list of presets does. */
export const scatterControls = (view: View): { preset: Content } => ({
  preset:
    view.control("preset") === nothing
      ? nothing
      : [typedPoints(view, false), help("Two columns from a spreadsheet or a CSV file can be pasted there.")],
});

const SYMBOLS = { sigma: "σ", c: "C", epsilon: "ε" };

export function suitingNote(view: View, suited: Suited | null | undefined): Content {
  const changes = Object.entries(suited ?? {}).filter(([, value]) => typeof value === "number");
  if (changes.length === 0) return nothing;
  const listed = changes
    .map(([name, value]) => `${SYMBOLS[name as keyof Suited]} = ${number(value)}`)
    .join(", ");
  const suit = () => view.set({ ...(suited?.sigma && { gamma: null }), ...Object.fromEntries(changes) });
  return html`<p class="note"><span>Your numbers are large beside these settings, which are in the same units. Try ${listed}.</span>
    ${button("Suit them to my points", suit)}</p>`;
}

/** `name` = the largest terms, the rest together, and the bias. */
export function writtenSum(name: Slot, sum: KernelSum): Content {
  const write = toDigits(sum.digits);
  const largest = sum.terms.map(
    ({ coefficient, kernel }): Term => [coefficient, tex`{} \times ${factor(kernel, write)}`],
  );
  const rest: Term[] = sum.others > 0 ? [[sum.rest]] : [];
  return longEquation(
    tex`${name} = {}`,
    ...terms([...largest, ...rest, [sum.bias]], write),
    tex`{} = ${sum.value}`,
  );
}

/** What stands before the bias in a written sum, to complete "The sum shows …". */
export function termsInWords({ terms, others }: KernelSum): string {
  if (others > 0)
    return `the three largest terms, ${others > 1 ? `the other ${others} together` : "the fourth"},`;
  return count(terms.length, "term");
}
