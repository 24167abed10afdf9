import type { Gesture } from "../labs/lab";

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
