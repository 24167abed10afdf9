// The exercises above a lab's figure. The lab's `exercise` and `exercise-seed` attributes say which is open.
import { html, nothing, type PropertyValues, type TemplateResult, unsafeCSS } from "lit";
import { loadEngine } from "../engine/engine";
import styles from "../styles/exercises.css";
import { define, InnerElement, messageOf } from "../ui/elements";
import { button, type Content, iconButton } from "../ui/parts";
import { card, tick } from "./card";
import type { ExerciseSet } from "./exercise";
import { LARGEST_SEED, standing } from "./progress";
import { sets } from "./sets";
import { type Desk, Sitting } from "./sitting";

const sheet = unsafeCSS(styles).styleSheet as CSSStyleSheet;

/** Short enough to read out to a class. */
const newSeed = () => 1 + Math.floor(Math.random() * 999_999);

class ExercisePanel extends InnerElement {
  static override properties = {
    desk: { attribute: false },
    named: { attribute: false },
    namedSeed: { attribute: false },
    settings: { attribute: false },
    busy: { attribute: false },
  };

  desk!: Desk;
  named!: string;
  namedSeed!: string | null;
  /** The desk's, passed in so that a change of them is noticed. */
  settings!: Desk["settings"];
  busy!: boolean;

  private host!: Element;
  private sitting?: Sitting;
  private error?: unknown;
  private picked = false;
  private looking = false;
  private lookedAt?: Desk["settings"];

  private get lab(): string {
    return this.desk.entry.id;
  }

  private get set(): ExerciseSet {
    return sets[this.lab] ?? {};
  }

  override connectedCallback(): void {
    super.connectedCallback();
    const root = this.getRootNode() as ShadowRoot;
    this.host = root.host;
    if (!root.adoptedStyleSheets.includes(sheet))
      root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  }

  protected override willUpdate(changed: PropertyValues): void {
    const { sitting, named, namedSeed } = this;
    const renamed = changed.has("named") || changed.has("namedSeed");
    if (renamed && (named !== sitting?.id || namedSeed !== String(sitting.seed))) {
      // Settings that came with the exercise and its seed, in one link, are work in progress.
      const came = changed.has("settings") && Object.keys(this.settings).length > 0;
      this.sit(came && namedSeed !== null && !this.picked);
    }
    this.look();
  }

  private sit(resume: boolean): void {
    this.sitting?.leave();
    this.sitting = undefined;
    this.lookedAt = undefined;
    this.picked = false;
    this.run(async () => {
      const id = this.chosenId();
      const sitting = new Sitting(this.desk, id, this.chosenSeed(id), (detail) =>
        this.host.dispatchEvent(new CustomEvent("exercise", { detail, bubbles: true })),
      );
      this.sitting = sitting;
      this.name(id, sitting.seed);
      // From here on the `svm` lab runs on the full module too.
      await loadEngine("full");
      await sitting.begin(resume);
    });
  }

  /** With no name, the first that is not yet solved. */
  private chosenId(): string {
    const ids = Object.keys(this.set);
    const id = this.named || (ids.find((id) => !this.isSolved(id)) ?? ids[0]);
    if (id && ids.includes(id)) return id;
    const offer = ids.length > 0 ? `Its exercises are: ${ids.join(", ")}.` : "It has none.";
    throw new Error(`The ${this.lab} lab has no exercise "${this.named}". ${offer}`);
  }

  private chosenSeed(id: string): number {
    const text = this.namedSeed?.trim();
    if (!text) return standing(this.lab, id)?.seed ?? newSeed();
    if (/^\d+$/.test(text) && Number(text) <= LARGEST_SEED) return Number(text);
    throw new Error(
      `exercise-seed must be a whole number from 0 to ${LARGEST_SEED}, not "${text.slice(0, 40)}".`,
    );
  }

  private isSolved(id: string): boolean {
    return standing(this.lab, id)?.solved ?? false;
  }

  private name(id: string, seed: number): void {
    this.host.setAttribute("exercise", id);
    this.host.setAttribute("exercise-seed", String(seed));
  }

  private pick(id: string, seed = standing(this.lab, id)?.seed ?? newSeed()): void {
    if (id === this.sitting?.id && seed === this.sitting.seed) return;
    this.picked = true;
    this.name(id, seed);
  }

  /** The button that was pressed goes with its card, so the focus moves to the top of the next. */
  private moveOn(id: string, seed?: number): void {
    this.pick(id, seed);
    this.focus();
  }

  private close(): void {
    this.sitting?.leave();
    this.closest(".lab")?.querySelector<HTMLElement>(".exercises button")?.focus();
    for (const name of ["exercise", "exercise-seed"]) this.host.removeAttribute(name);
  }

  /** Keeps a goal's checklist in step with the figure, one request at a time and only while the lab rests. */
  private async look(): Promise<void> {
    const { sitting, desk } = this;
    const settled = this.isConnected && !desk.busy && !this.looking;
    if (!sitting?.isGoal || !settled || desk.settings === this.lookedAt) return;
    this.looking = true;
    this.lookedAt = desk.settings;
    // The lab has already shown any error in these settings.
    await sitting.look().catch(() => {});
    this.looking = false;
    this.requestUpdate();
  }

  private async run(work: () => unknown): Promise<void> {
    this.error = undefined;
    this.ariaBusy = "true";
    this.requestUpdate();
    try {
      await work();
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return;
      this.error = error;
    }
    this.ariaBusy = "false";
    this.requestUpdate();
  }

  private list(): TemplateResult {
    const step = ([id, { title }]: [string, { title: string }], index: number) => {
      const solved = this.isSolved(id);
      return html`<li><button type="button" class=${solved ? "solved" : ""} aria-current=${id === this.sitting?.id} @click=${() => this.pick(id)}>
        <span class="mark" aria-hidden="true">${solved ? tick : index + 1}</span>
        <span class="name">${title}</span>${solved ? html`<span class="unseen">, solved</span>` : nothing}
      </button></li>`;
    };
    return html`<div class="exercise-list">
      <ol aria-label="Exercises of this lab">${Object.entries(this.set).map(step)}</ol>
      ${iconButton("close", "Close the exercises", () => this.close())}
    </div>`;
  }

  private exercise(listed: boolean): Content {
    const { sitting, error } = this;
    const words = sitting && this.set[sitting.id];
    if (!words) return nothing;
    const ids = Object.keys(this.set);
    const next = listed && ids[ids.indexOf(sitting.id) + 1];
    const actions = {
      // A second press of Check, before the verdict is in, would count twice.
      run: (work: () => unknown) => this.ariaBusy === "true" || this.run(work),
      renew: () => this.moveOn(sitting.id, newSeed()),
      next: next ? () => this.moveOn(next) : undefined,
    };
    const waiting = error ? button("New numbers", actions.renew) : html`<p class="help">Loading…</p>`;
    return html`<h3><small>${words.asks ? "Work it out" : "Reach the goal in the lab below"}</small> ${words.title}</h3>
      ${sitting.question ? card(sitting, words, actions) : html`<div class="waiting">${waiting}</div>`}`;
  }

  protected override render(): TemplateResult {
    const listed = !this.desk.hides("exercises");
    return html`${listed ? this.list() : nothing}${this.exercise(listed)}
      ${this.error ? html`<p class="note error" role="alert">${messageOf(this.error)}</p>` : nothing}`;
  }
}

define("margin-exercises", ExercisePanel);
