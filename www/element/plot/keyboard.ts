import type { XY } from "../../labs/lab";
import { toData, toPixel } from "./geometry";
import type { Stage } from "./stage";

const ARROWS: Record<string, XY> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const STEPS_ACROSS = 80;
const BIG_STEP = 8;
export const TURN_STEP = Math.PI / 18;

const hasCursor = ({ options }: Stage) => options.pick !== undefined || options.hover !== undefined;

/** The keys that work in this figure; empty if it is only a picture. */
export function keyHint(stage: Stage): string {
  if (stage.orbits) return "Arrow keys turn the view.";
  const grips = stage.grips();
  const hints = [
    (grips.length > 0 || hasCursor(stage)) && "Arrow keys move, faster with Shift",
    grips.length > (hasCursor(stage) ? 0 : 1) && "N and P take the next and previous point",
    grips.length > 0 && hasCursor(stage) && "Escape lets go",
    stage.options.pick && `Enter ${stage.options.pickHint ?? "chooses"}`,
    grips.some((grip) => grip.remove) && "Delete removes",
  ];
  return hints.flatMap((hint) => (hint ? `${hint}.` : [])).join(" ");
}

function select(stage: Stage, index: number): void {
  const grips = stage.grips();
  stage.selected = grips.length > 0 ? (index + grips.length) % grips.length : undefined;
  stage.cursor = grips[stage.selected ?? -1]?.at ?? stage.cursor;
}

/** Gives the keyboard somewhere to start. */
export function takeKeyboard(stage: Stage): void {
  const { drawn } = stage;
  if (!drawn || stage.orbits) return;
  if (stage.selected !== undefined || !hasCursor(stage)) select(stage, stage.selected ?? 0);
  const { left, top, width, height } = drawn.frame;
  stage.cursor ??= toData(drawn, [left + width / 2, top + height / 2]);
}

function step(stage: Stage, [right, down]: XY, size: number): void {
  const { drawn, cursor } = stage;
  if (stage.orbits) stage.turn(right * TURN_STEP, down * TURN_STEP);
  if (!drawn || !cursor) return;
  const [x, y] = toPixel(drawn, cursor);
  const pixels = (size * drawn.frame.width) / STEPS_ACROSS;
  const moved = toData(drawn, [x + right * pixels, y + down * pixels]);
  // The cursor keeps its own place, so small steps add up even where a setting is rounded.
  stage.cursor = right ? [moved[0], cursor[1]] : [cursor[0], moved[1]];
  const grip = stage.grips()[stage.selected ?? -1];
  grip?.move(stage.cursor, `keys ${grip.label}`);
  stage.options.hover?.(stage.cursor);
}

/** Returns whether the key was used. */
export function pressKey(stage: Stage, { key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey || key === "Tab") return false;
  if (!stage.cursor) takeKeyboard(stage);
  const grip = stage.grips()[stage.selected ?? -1];
  const arrow = ARROWS[key];
  if (arrow) step(stage, arrow, shiftKey ? BIG_STEP : 1);
  else if (/^[np]$/i.test(key))
    select(stage, /n/i.test(key) ? (stage.selected ?? -1) + 1 : (stage.selected ?? 0) - 1);
  else if (key === "Escape" && grip && hasCursor(stage)) stage.selected = undefined;
  else if (key === "Enter" || key === " ") {
    if (grip) grip.tap?.();
    else if (stage.cursor) stage.options.pick?.(stage.cursor);
  } else if ((key === "Delete" || key === "Backspace") && grip?.remove) {
    stage.selected = undefined;
    grip.remove();
  } else return false;
  return true;
}
