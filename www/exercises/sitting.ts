import type { Request } from "../engine/protocol";
import type {
  ExerciseQuestion,
  ExerciseSolution,
  ExerciseStep,
  ExerciseVerdict,
  GoalCondition,
} from "../generated/full/bindings";
import type { Patch } from "../labs/lab";
import { record, type Standing, standing } from "./progress";

/** What exercises need of the lab that they are set in. */
export interface Desk {
  readonly entry: { id: string };
  readonly settings: Request["settings"];
  readonly busy: boolean;
  readonly computer: { run(job: Omit<Request, "lab"> & { signal: AbortSignal }): Promise<unknown> };
  hides(name: string): boolean;
  replace(patch: Patch): void;
}

/** The `detail` of the `exercise` event. Public: see docs/exercises.md. */
export interface Report {
  version: 1;
  lab: string;
  exercise: string;
  seed: number;
  kind: "number" | "goal";
  outcome: "correct" | "wrong" | "solution";
  attempts: number;
  solutionSeen: boolean;
  answer: string | Request["settings"] | null;
}

/** One student at one exercise with one seed. */
export class Sitting {
  question?: ExerciseQuestion;
  /** Of a goal, for the settings of the moment. */
  conditions: GoalCondition[] = [];
  verdict?: ExerciseVerdict;
  solution?: ExerciseSolution;
  typed = "";
  hinted = false;
  standing: Standing;

  private readonly open = new AbortController();

  constructor(
    private readonly desk: Desk,
    readonly id: string,
    readonly seed: number,
    private readonly report: (report: Report) => void,
  ) {
    const before = standing(desk.entry.id, id);
    const fresh = { seed, attempts: 0, solutionSeen: false, solved: before?.solved ?? false };
    this.standing = before?.seed === seed ? before : fresh;
  }

  get isGoal(): boolean {
    return Boolean(this.question?.start);
  }

  get isCorrect(): boolean {
    return this.verdict?.outcome === "correct";
  }

  /** With `resume`, settings that are an attempt at the goal stay, as after a reload. */
  async begin(resume: boolean): Promise<void> {
    const question = await this.ask<ExerciseQuestion>("question");
    const resumes = resume && question.start;
    const attempt = resumes ? await this.ask<ExerciseVerdict>("check").catch(() => null) : null;
    this.open.signal.throwIfAborted();
    this.question = question;
    if (!attempt?.intact) this.restart();
    this.note({});
  }

  restart(): void {
    if (this.question?.start) this.desk.replace(Object.fromEntries(this.question.start));
  }

  /** Brings a goal's checklist up to date. This is no attempt. */
  async look(): Promise<void> {
    if (!this.isCorrect) this.verdict = undefined;
    this.conditions = (await this.ask<ExerciseVerdict>("check")).conditions;
  }

  async check(): Promise<void> {
    // So that the same verdict twice is announced twice.
    this.verdict = undefined;
    const answer = this.isGoal ? { ...this.desk.settings } : this.typed;
    const verdict = await this.ask<ExerciseVerdict>("check");
    if (verdict.outcome === "correct") this.solution ??= await this.ask<ExerciseSolution>("solution");
    this.verdict = verdict;
    if (verdict.outcome === "unreadable") return;
    const { attempts, solved, solutionSeen } = this.standing;
    this.note({ attempts: attempts + 1, solved: solved || (this.isCorrect && !solutionSeen) });
    this.tell(verdict.outcome, answer);
  }

  async reveal(): Promise<void> {
    this.solution = await this.ask<ExerciseSolution>("solution");
    this.note({ solutionSeen: true });
    this.tell("solution", null);
  }

  showInLab(): void {
    if (this.solution?.settings) this.desk.replace(Object.fromEntries(this.solution.settings));
  }

  /** Whatever is under way rejects with an `AbortError`. */
  leave(): void {
    this.open.abort();
  }

  private ask<Reply>(step: ExerciseStep): Promise<Reply> {
    const { id, seed, typed, desk, open } = this;
    const job = { settings: desk.settings, exercise: { id, seed, step, typed }, signal: open.signal };
    return desk.computer.run(job) as Promise<Reply>;
  }

  private note(change: Partial<Standing>): void {
    this.standing = { ...this.standing, ...change };
    record(this.desk.entry.id, this.id, this.standing);
  }

  private tell(outcome: Report["outcome"], answer: Report["answer"]): void {
    const { seed, attempts, solutionSeen } = this.standing;
    const [lab, kind] = [this.desk.entry.id, this.isGoal ? "goal" : "number"] as const;
    this.report({ version: 1, lab, exercise: this.id, seed, kind, outcome, attempts, solutionSeen, answer });
  }
}
