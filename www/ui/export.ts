import { html, nothing, type TemplateResult } from "lit";
import { define, InnerElement, messageOf } from "./elements";
import { button } from "./parts";

type Make = () => string | Blob | Promise<string | Blob>;

function download(name: string, content: string | Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** A sandboxed frame may block downloads without a sign, so what was saved can also be shown and copied. */
class ExportButton extends InnerElement {
  static override properties = {
    label: {},
    made: { state: true },
    shown: { state: true },
    error: { state: true },
  };
  label = "";
  file = "";
  make: Make = () => "";
  private made?: string | Blob;
  private shown?: string;
  private error = "";

  private async save(): Promise<void> {
    this.error = "";
    this.shown = undefined;
    try {
      this.made = await this.make();
      download(this.file, this.made);
    } catch (error) {
      this.made = undefined;
      this.error = messageOf(error);
    }
  }

  private async show(made: string | Blob): Promise<void> {
    this.shown = typeof made === "string" ? made : await made.text();
    await this.updateComplete;
    this.querySelector("textarea")?.select();
  }

  protected override render(): TemplateResult {
    const { made, shown } = this;
    const showable =
      made !== undefined && shown === undefined && !(made instanceof Blob && made.type === "image/png");
    return html`${button(this.label, () => this.save())}
      ${showable ? html`<button type="button" class="link" @click=${() => this.show(made)}>No download? Show as text</button>` : nothing}
      ${shown === undefined ? nothing : html`<textarea readonly rows="5" aria-label=${this.file} .value=${shown}></textarea>`}
      ${this.error ? html`<p class="note error" role="alert">${this.error}</p>` : nothing}`;
  }
}

define("margin-export", ExportButton);

/** A button that saves what `make` returns under the name `file`. */
export const exportButton = (label: string, file: string, make: Make): TemplateResult =>
  html`<margin-export .label=${label} .file=${file} .make=${make}></margin-export>`;
