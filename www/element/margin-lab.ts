import { html, LitElement, nothing, type TemplateResult, unsafeCSS } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { loadDeclarations } from "../generated/declarations";
import type { Declaration } from "../generated/full/bindings";
import type { Patch } from "../labs/lab";
import { requireLab } from "../labs/registry";
import styles from "../styles/lab.css";
import { define } from "../ui/elements";
import { applies } from "./controls/control";
import { loadExercises } from "./exercises";
import { inputOfAttribute, readHostData } from "./host-data";
import { LabView, type Owner } from "./lab-view";
import { errorNote, layout } from "./layout";
import { figuresOf, Reporter, type Status } from "./reporter";
import type { Values } from "./settings";

/** A screen reader hears a result once the hand has rested this long. */
const ANNOUNCE_AFTER_MS = 700;

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

let fonts: Promise<void> | undefined;

/** `<margin-lab lab="svm" c="10">`: one lab, whose settings are its attributes. See docs/embedding.md. */
export class MarginLab extends LitElement {
  static override styles = unsafeCSS(styles);

  private view?: LabView;
  private failure?: unknown;
  /** The lab and data that are loaded or on their way. */
  private opened?: string;
  /** The settings that select the host's data, if it gave any. */
  private own: Patch = {};
  /** Settings given as a property before the lab had loaded. */
  private early?: Patch;
  private seen = false;
  private announcement = "";
  private announceTimer?: number;

  // Each lab has its own attributes, so they cannot be listed in `observedAttributes`.
  private readonly attributeChanges = new MutationObserver((records) => this.onAttributes(records));
  private readonly approaches = new IntersectionObserver((entries) => this.onApproach(entries), {
    rootMargin: "300px",
  });
  private readonly reporter = new Reporter(this);
  private readonly owner: Owner = {
    hides: (name) => (this.getAttribute("hide") ?? "").split(/[\s,]+/).includes(name),
    refresh: () => this.refresh(),
    emit: (type, detail) => {
      if (type === "result") this.announceSoon();
      this.reporter.emit(type, detail);
    },
  };

  constructor() {
    super();
    this.attributeChanges.observe(this, { attributes: true });
  }

  /** The numbers on show, as plain data; `null` before the first result. */
  get result(): unknown {
    return this.view?.numbers ?? null;
  }

  /** The settings that differ from the lab's defaults. Assigning replaces them all. */
  get settings(): Values {
    return { ...this.view?.settings };
  }

  set settings(settings: Patch) {
    if (this.view?.entry.id === this.getAttribute("lab")) this.view.replace(settings);
    else this.early = settings;
  }

  /** What is on show, and so could be hidden, for the embed dialog. */
  get contents(): { settings: Declaration[]; figures: { id: string; title: string }[]; hasFiles: boolean } {
    const { view } = this;
    return {
      settings: view?.store.declarations.filter((declaration) => applies(view, declaration)) ?? [],
      figures: view?.outcome?.plots.map(({ id, title }) => ({ id, title })) ?? [],
      hasFiles: view?.computer.hasFiles ?? false,
    };
  }

  get status(): Status {
    return this.reporter.status;
  }

  private computedStatus(): Status {
    if (this.view?.busy) return this.view.outcome ? "busy" : "loading";
    if (this.failure ?? this.view?.error) return "error";
    return this.view?.outcome ? "ready" : "loading";
  }

  override connectedCallback(): void {
    super.connectedCallback();
    prefersDark.addEventListener("change", this.owner.refresh);
    if (this.seen) this.open();
    else this.approaches.observe(this);
    this.refresh();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    prefersDark.removeEventListener("change", this.owner.refresh);
    this.approaches.disconnect();
    // A move within the page reconnects at once, and should not interrupt anything.
    queueMicrotask(() => this.isConnected || this.view?.suspend());
  }

  private onApproach(entries: IntersectionObserverEntry[]): void {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    this.approaches.disconnect();
    this.seen = true;
    this.open();
  }

  private onAttributes(records: MutationRecord[]): void {
    const names = records.flatMap(({ attributeName }) =>
      attributeName && attributeName !== "status" ? attributeName : [],
    );
    if (names.length === 0) return;
    if (this.seen && this.isConnected) this.open();
    this.view?.set(Object.fromEntries(names.map((name) => [name, this.getAttribute(name)])));
    this.refresh();
  }

  private attributeSettings(): Patch {
    return {
      ...this.own,
      ...Object.fromEntries([...this.attributes].map(({ name, value }) => [name, value])),
    };
  }

  private async open(): Promise<void> {
    const sources = [...this.attributes].filter(({ name }) => name === "lab" || inputOfAttribute(name));
    const wanted = sources.map(({ name, value }) => `${name}=${value}`).join();
    if (wanted === this.opened) {
      loadExercises(this)?.catch((error) => this.view?.fail(error));
      return this.view?.resume();
    }
    this.view?.suspend();
    this.view = undefined;
    this.failure = undefined;
    this.opened = wanted;
    // Without them the system's fonts serve.
    fonts ??= import("../ui/fonts").then(({ addFonts }) => addFonts()).catch(() => {});
    fonts.then(() => this.redraw());
    try {
      const entry = requireLab(this.getAttribute("lab"));
      const [{ default: lab }, declarations, inputs] = await Promise.all([
        entry.load(),
        loadDeclarations(entry.id),
        readHostData(this),
        loadExercises(this),
      ]);
      if (wanted !== this.opened || this.view) return;
      this.view = new LabView(entry, lab, declarations, this.owner);
      for (const [input, files] of inputs) this.view.computer.setFiles(input, files);
      this.own = (inputs.size > 0 && lab.own) || {};
      this.view.store.values = this.view.store.patched(this.early ?? this.attributeSettings());
      this.early = undefined;
      if (this.isConnected) this.view.resume();
    } catch (error) {
      if (wanted !== this.opened) return;
      this.failure = error;
      this.owner.emit("error", error);
    }
    this.refresh();
  }

  private refresh(): void {
    this.requestUpdate();
    this.reporter.report(this.computedStatus());
  }

  private redraw(): void {
    for (const figure of figuresOf(this)) figure.redraw();
  }

  /** Only the lab in use speaks, or a page of twelve would talk over itself as it loads. */
  private announceSoon(): void {
    clearTimeout(this.announceTimer);
    if (!this.matches(":focus-within")) return;
    this.announceTimer = window.setTimeout(() => {
      const outcome = this.view?.outcome;
      this.announcement = [outcome?.plots[0]?.summary, ...(outcome?.notes ?? [])].join(" ");
      this.requestUpdate();
    }, ANNOUNCE_AFTER_MS);
  }

  private onKey(event: KeyboardEvent): void {
    const target = event.target as Element;
    const typing = target.matches("textarea, input:not([type=range], [type=radio], [type=checkbox])");
    const undoes = (event.ctrlKey || event.metaKey) && /^[zy]$/i.test(event.key) && !typing;
    if (undoes) {
      event.preventDefault();
      if (event.shiftKey || /y/i.test(event.key)) this.view?.redo();
      else this.view?.undo();
    }
    // A slide deck cannot see that the focus is in a control, and would turn the page on the same key.
    const edits = target.matches("input, select, textarea") && !/^(Tab|Escape)$/.test(event.key);
    const presses = target.matches("button, summary") && /^( |Enter)$/.test(event.key);
    if (undoes || presses || (edits && !event.ctrlKey && !event.metaKey)) event.stopPropagation();
  }

  protected override render(): TemplateResult {
    const { view, failure } = this;
    const reset = () => view?.replace(this.attributeSettings());
    const waiting = failure ? errorNote(failure) : html`<p class="placeholder">Loading…</p>`;
    const theme = this.getAttribute("theme") ?? "auto";
    const dark = theme === "dark" || (theme === "auto" && prefersDark.matches);
    return html`<div class="lab ${dark ? "dark" : ""}" data-prevent-swipe @keydown=${this.onKey}>
      ${view ? keyed(view, layout(view, this, reset)) : waiting}
      <p class="unseen" role="status">${this.announcement || nothing}</p>
      <i class="theme-probe" @transitionend=${this.redraw}></i>
    </div>`;
  }
}

define("margin-lab", MarginLab);
