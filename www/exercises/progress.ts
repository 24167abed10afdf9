// How far a student has got with each exercise. The format is described in docs/exercises.md.
import { keep, recall } from "../ui/storage";

const VERSION = 1;
export const LARGEST_SEED = 2 ** 32 - 1;

export interface Standing {
  /** The numbers last worked on, which the next two fields are about. */
  seed: number;
  attempts: number;
  solutionSeen: boolean;
  /** Whether it was ever solved before its solution was seen. */
  solved: boolean;
}

/** Serves where storage is closed to the page, or holds a later release's record. */
const thisVisit = new Map<string, Standing>();

const keyOf = (lab: string, id: string) => `exercise:${lab}/${id}`;

function stored(key: string): Partial<Standing & { version: number }> {
  try {
    return JSON.parse(recall(key) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

const isCount = (value: unknown): value is number =>
  Number.isInteger(value) && Number(value) >= 0 && Number(value) <= LARGEST_SEED;

export function standing(lab: string, id: string): Standing | undefined {
  const { version, seed, attempts, solutionSeen, solved } = stored(keyOf(lab, id));
  if (version !== VERSION || !isCount(seed) || !isCount(attempts)) return thisVisit.get(keyOf(lab, id));
  return { seed, attempts, solutionSeen: solutionSeen === true, solved: solved === true };
}

export function record(lab: string, id: string, now: Standing): void {
  const key = keyOf(lab, id);
  thisVisit.set(key, now);
  if (!(Number(stored(key).version) > VERSION)) keep(key, JSON.stringify({ version: VERSION, ...now }));
}
