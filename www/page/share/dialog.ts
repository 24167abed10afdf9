// Share or embed: choose what to show, see it live, and copy a link, an iframe or an element.
import { html, LitElement, nothing, type TemplateResult, unsafeCSS } from "lit";
import { EXERCISE_ATTRIBUTES, exerciseOf, setExercise } from "../../element/exercises";
import { PARTS } from "../../element/layout";
import type { MarginLab } from "../../element/margin-lab";
import type { Values } from "../../element/settings";
import type { Entry } from "../../labs/registry";
import styles from "../../styles/share.css";
import { define } from "../../ui/elements";
import { choice, flag, text } from "../../ui/field";
import { button, type Content, iconButton } from "../../ui/parts";
import { type Format, SNIPPETS } from "./snippets";

const FORMATS: [Format, string][] = [
  ["link", "Link"],
  ["iframe", "Iframe"],
  ["element", "Element"],
];

const ADVICE: Record<Format, string> = {
  link: "Opens this lab as it is now, drawn points included, or its open exercise.",
  iframe: "For Canvas, Moodle and any site that strips scripts.",
  element: "For your own HTML, Quarto, MkDocs or reveal.js. It sizes itself to the page.",
};

const THEMES: [string, string][] = [
  ["auto", "Reader’s"],
  ["light", "Light"],
  ["dark", "Dark"],
];

const NUMBERS: [string, string][] = [
  ["own", "Each student’s own"],
  ["these", "These for all"],
];

class ShareDialog extends LitElement {
  static override styles = unsafeCSS(styles);
  entry!: Entry;
  source!: MarginLab;

  private readonly preview = document.createElement("margin-lab") as MarginLab;
  private readonly hiddenNames = new Set<string>();
  private readonly form = {
    format: "link",
    theme: "auto",
    src: "",
    numbers: "own",
    base: new URL(".", location.href).href,
  };
  private settings: Values = {};
  private copied = false;

  protected override firstUpdated(): void {
    this.settings = this.source.settings;
    this.preview.setAttribute("lab", this.entry.id);
    for (const [name, value] of Object.entries(this.settings)) this.preview.setAttribute(name, value);
    setExercise(this.preview, exerciseOf(this.source));
    new MutationObserver(() => this.changed()).observe(this.preview, {
      attributeFilter: EXERCISE_ATTRIBUTES,
    });
    this.preview.addEventListener("change", () => {
      this.settings = this.preview.settings;
      this.changed();
    });
    new ResizeObserver(() => this.requestUpdate()).observe(this.preview);
    this.renderRoot.querySelector("dialog")?.showModal();
  }

  /** An open exercise stands in for the settings, which could give its answer away. */
  private state(): Values {
    const named = exerciseOf(this.preview);
    if (named.exercise === undefined) return this.settings;
    return this.form.numbers === "own" ? { exercise: named.exercise } : named;
  }

  private options(): Values {
    const { theme, src } = this.form;
    const all = {
      hide: [...this.hiddenNames].join(" "),
      theme: theme === "auto" ? "" : theme,
      src: src.trim(),
    };
    return Object.fromEntries(Object.entries(all).filter(([, value]) => value));
  }

  private changed(): void {
    const options = this.options();
    for (const name of ["hide", "theme"])
      this.preview.setAttribute(name, options[name] ?? (name === "theme" ? "auto" : ""));
    this.copied = false;
    this.requestUpdate();
  }

  private field(id: keyof ShareDialog["form"], label: string) {
    const change = (value: string) => {
      this.form[id] = value;
      this.changed();
    };
    return { id, label, value: this.form[id], change };
  }

  private shown(legend: string, items: [name: string, label: string][]): Content {
    const box = ([id, label]: [string, string]) => {
      const change = () => {
        if (!this.hiddenNames.delete(id)) this.hiddenNames.add(id);
        this.changed();
      };
      return flag({ id, label, value: String(!this.hiddenNames.has(id)), change });
    };
    return items.length > 0
      ? html`<fieldset class="control"><legend>${legend}</legend>${items.map(box)}</fieldset>`
      : nothing;
  }

  /** Where the clipboard is closed to the page, the text is left selected for the person to copy. */
  private async copy(snippet: string): Promise<void> {
    this.renderRoot.querySelector("textarea")?.select();
    this.copied = await Promise.resolve()
      .then(() => navigator.clipboard.writeText(snippet))
      .then(
        () => true,
        () => false,
      );
    this.requestUpdate();
  }

  protected override render(): TemplateResult {
    const { entry, form } = this;
    const settings = this.state();
    const format = form.format as Format;
    const contents = this.source.contents;
    const base = form.base.trim().replace(/\/?$/, "/");
    const height = Math.ceil(this.preview.offsetHeight / 10) * 10 || 800;
    const snippet = SNIPPETS[format]({
      base,
      lab: entry.id,
      title: entry.question,
      settings,
      options: this.options(),
      height,
    });
    const isLocal = /^(file:|https?:\/\/(localhost|127\.))/.test(base);
    return html`<dialog class="lab ${this.source.getAttribute("theme")}" aria-labelledby="title" @close=${() => this.remove()}>
      <div class="head"><h2 id="title">Share or embed</h2>${iconButton("close", "Close", () => this.renderRoot.querySelector("dialog")?.close())}</div>
      <div class="form">
        <div class="control">${choice(this.field("format", "Copy as"), FORMATS)}<p class="help">${ADVICE[format]}</p></div>
        ${
          "exercise" in settings
            ? html`<div class="control">${choice(this.field("numbers", "Numbers of the exercise"), NUMBERS)}
                <p class="help">It opens unsolved. To show it alone, untick “${PARTS.exercises}”.</p></div>`
            : nothing
        }
        <textarea readonly rows="5" aria-label="Text to paste" .value=${snippet}></textarea>
        <div class="buttons">${button("Copy", () => this.copy(snippet), { primary: true })}<span role="status">${this.copied ? "Copied." : nothing}</span></div>
        <div class="control">${text(this.field("base", "Address of the site"), 1)}
          ${isLocal ? html`<p class="help">Only this computer can open that. Give the address where you publish Marginlab.</p>` : nothing}</div>
        ${
          contents.hasFiles
            ? html`<div class="control">${text(this.field("src", "Address of your data file"), 1)}
                <p class="help">Your file is not part of a link. Publish it, and give its address here.</p></div>`
            : nothing
        }
        <div class="control">${choice(this.field("theme", "Theme"), THEMES)}</div>
        ${this.shown("Texts and parts", Object.entries(PARTS))}
        ${this.shown(
          "Controls",
          contents.settings.flatMap(({ name, label, kind }) =>
            kind.type === "matrix" ? [] : [[name, label]],
          ),
        )}
        ${this.shown("Figures", contents.figures.length > 1 ? contents.figures.map(({ id, title }) => [id, title]) : [])}
      </div>
      <section class="preview" aria-label="Preview"><p class="help">Preview. What you change in it is kept in the text.</p>${this.preview}</section>
    </dialog>`;
  }
}

define("margin-share", ShareDialog);

export function openShareDialog(entry: Entry, source: MarginLab): void {
  document.body.append(Object.assign(document.createElement("margin-share"), { entry, source }));
}
