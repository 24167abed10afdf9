// Takes the points of one lab of the SVM chapter to another.
import { html, nothing } from "lit";
import type { MarginLab } from "../element/margin-lab";
import type { Values } from "../element/settings";
import { type Entry, labs } from "../labs/registry";
import { button, type Content } from "../ui/parts";
import { labHash } from "./link";

/** The settings that make up the points (src/labs/plane/points.rs). */
const CARRIED = ["preset", "size", "noise", "seed", "points"];

/** The labs that take points, each with the settings under which it shows them. */
const TAKERS: Record<string, Values> = {
  svm: {},
  margin: {},
  loss: {},
  smo: {},
  kernels: {},
  landmarks: { placing: "samples" },
  multiclass: {},
};

/** With the defaults written out, since each lab has its own. Empty while the lab shows no such points. */
function pointsOf({ contents, settings }: MarginLab): Values {
  const carried = contents.settings.filter(({ name }) => CARRIED.includes(name));
  return Object.fromEntries(carried.map(({ name, default: usual }) => [name, settings[name] ?? usual]));
}

export function carryMenu(entry: Entry, element: MarginLab): Content {
  if (!TAKERS[entry.id] || !("points" in pointsOf(element))) return nothing;
  const offer = ({ id, title }: Entry) =>
    button(title, () => {
      location.hash = labHash(id, { ...TAKERS[id], ...pointsOf(element) });
    });
  return html`<details class="carry">
    <summary>Take points to…</summary>
    <div>${labs.filter((other) => other !== entry && TAKERS[other.id]).map(offer)}</div>
  </details>`;
}
