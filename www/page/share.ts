import type { MarginLab } from "../element/margin-lab";
import type { Entry } from "../labs/registry";
import { labHash } from "./link";

export function openShareDialog(entry: Entry, source: MarginLab): void {
  prompt("A link to this lab as it is now", new URL(labHash(entry.id, source.settings), location.href).href);
}
