import type { Theme } from "../../generated/types";

const CLASS_COLOURS = 8;

const resolved = new Map<string, number>();
let swatch: CanvasRenderingContext2D | null | undefined;

/** A host may give any CSS colour, so the browser is asked to paint it. */
export function rgb(colour: string): number {
  const hex = /^#([\da-f]{6})$/i.exec(colour)?.[1];
  if (hex) return Number.parseInt(hex, 16);
  swatch ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (swatch && !resolved.has(colour)) {
    swatch.clearRect(0, 0, 1, 1);
    swatch.fillStyle = colour;
    swatch.fillRect(0, 0, 1, 1);
    const [red = 0, green = 0, blue = 0] = swatch.getImageData(0, 0, 1, 1).data;
    resolved.set(colour, (red << 16) | (green << 8) | blue);
  }
  return resolved.get(colour) ?? 0;
}

/** The colours, font and greatest height that the style sheet gives a figure. */
export function readTheme(element: Element): { theme: Theme; maxHeight: number; fills: boolean } {
  const style = getComputedStyle(element);
  const colour = (name: string) => rgb(style.getPropertyValue(`--${name}`).trim());
  const theme = {
    text: colour("text"),
    muted: colour("muted"),
    faint: colour("faint"),
    paper: colour("paper"),
    accent: colour("accent"),
    classes: Array.from({ length: CLASS_COLOURS }, (_, index) => colour(`class-${index + 1}`)),
    font: style.fontFamily,
  };
  return {
    theme,
    fills: style.getPropertyValue("--figure-fills").trim() === "1",
    maxHeight: Number.parseFloat(style.getPropertyValue("--figure-height")) || 440,
  };
}
