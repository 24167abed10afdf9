// A table of numbers that a person can read to any digits, sort and take away.
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { define, InnerElement } from "../elements";
import { exportButton } from "../export";
import { typed } from "../field";
import { count, fixed, number } from "../format";
import { button, type Content, icon, table } from "../parts";
import { type Cell, cellOf, type Entry } from "./cells";
import { FORMATS, type Format } from "./formats";

export { amount, worded } from "./cells";

export interface TableOptions {
  highlighted?: number;
  /** How many more rows there are than were given. */
  omitted?: number;
  /** Whether its tools show from the start, as where the person has asked for the table. */
  withTools?: boolean;
}

interface Source extends TableOptions {
  caption: string;
  columns: Entry[];
  rows: Entry[][];
}

const FIRST_CELLS = 1200;
/** A new table fills in over a few frames, since laying it out at once would stall the page. */
const CELLS_PER_FRAME = 180;
const FRAME_MS = 17;
const MOST_DECIMALS = 15;

/** The tables of one lab share their digits and their format. */
const preferences = new WeakMap<Node, { decimals?: number; format: Format }>();

const compare = (a: Cell, b: Cell): number =>
  a.value === undefined || b.value === undefined
    ? a.text.localeCompare(b.text, "en", { numeric: true })
    : a.value - b.value;

class NumberTable extends InnerElement {
  static override properties = Object.fromEntries(
    ["source", "toggled", "showsAll", "sorting", "copying", "room"].map((name) => [name, { state: true }]),
  );
  source!: Source;
  private toggled = false;
  private showsAll = false;
  private room = CELLS_PER_FRAME / 3;
  private sorting?: { col: number; direction: number };
  private copying?: { source: unknown; succeeded: boolean };

  protected override firstUpdated(): void {
    this.fillIn();
  }

  private fillIn(): void {
    const { rows, columns } = this.source;
    if (this.room >= Math.min(FIRST_CELLS, rows.length * columns.length)) {
      this.room = FIRST_CELLS;
      this.updateComplete.then(() => this.removeAttribute("aria-busy"));
      return;
    }
    this.setAttribute("aria-busy", "true");
    setTimeout(() => {
      this.room += CELLS_PER_FRAME;
      this.fillIn();
    }, FRAME_MS);
  }

  private get preferred() {
    return preferences.get(this.getRootNode()) ?? { format: "csv" };
  }

  private prefer(changed: { decimals?: number; format?: Format }): void {
    const root = this.getRootNode() as ParentNode;
    preferences.set(root, { ...this.preferred, ...changed });
    for (const other of root.querySelectorAll<NumberTable>("margin-table")) other.requestUpdate();
  }

  /** The indices of the rows, as sorted. */
  private order(): number[] {
    const { rows } = this.source;
    if (!this.sorting) return [...rows.keys()];
    const { col, direction } = this.sorting;
    const at = (row: number) => cellOf(rows[row]?.[col] ?? "");
    return [...rows.keys()].sort((a, b) => direction * compare(at(a), at(b)));
  }

  /** Unless decimals were asked for, `isExact` gives every digit. */
  private cells(row: number, isExact = false): Cell[] {
    const { decimals } = this.preferred;
    return (this.source.rows[row] ?? []).map(cellOf).map((cell) => {
      const { value } = cell;
      if (value === undefined || !Number.isFinite(value)) return cell;
      if (decimals !== undefined) return { value, text: fixed(value, decimals) };
      return isExact ? { value, text: String(value) } : cell;
    });
  }

  private asText(): string {
    const { format } = this.preferred;
    const rows = this.order().map((row) => this.cells(row, format !== "tex"));
    return FORMATS[format].write([this.source.columns.map(cellOf), ...rows]);
  }

  private async copy(source: unknown): Promise<void> {
    const write = async () => navigator.clipboard.writeText(this.asText());
    this.copying = {
      source,
      succeeded: await write().then(
        () => true,
        () => false,
      ),
    };
    await this.updateComplete;
    this.querySelector("textarea")?.select();
  }

  private heading(entry: Entry, col: number): Content {
    const { text, shown = text } = cellOf(entry);
    if (!text || !this.showsTools) return shown;
    const direction = this.sorting?.col === col ? this.sorting.direction : 0;
    const sort = () => {
      this.sorting = direction > 0 ? undefined : { col, direction: direction < 0 ? 1 : -1 };
    };
    return html`<button type="button" class="quiet" title="Sort" @click=${sort}>${shown}${["↓", "", "↑"][direction + 1]}</button>`;
  }

  private get showsTools(): boolean {
    return this.source.withTools || this.toggled;
  }

  private tools(): TemplateResult {
    const { decimals, format } = this.preferred;
    const { caption, rows } = this.source;
    const file = `${
      caption
        .toLowerCase()
        .match(/[a-z\d]+/g)
        ?.slice(0, 6)
        .join("-") ?? "table"
    }.${format}`;
    // What was saved or copied is out of date once any of this changes.
    const source = JSON.stringify([
      rows.length,
      this.order()
        .slice(0, 50)
        .map((row) => this.cells(row, true).map(({ text }) => text)),
      format,
    ]);
    const copied = this.copying?.source === source ? this.copying : undefined;
    const chooseDecimals = (event: Event) =>
      this.prefer({ decimals: typed(event) ? Number(typed(event)) : undefined });
    const option = (value: string, label: string, chosen: unknown) =>
      html`<option value=${value} .selected=${live(value === String(chosen ?? ""))}>${label}</option>`;
    return html`<div class="buttons table-options" role="group" aria-label="Digits and export: ${caption}">
      <select aria-label="Decimals" @change=${chooseDecimals}>
        ${option("", "Usual digits", decimals)}
        ${Array.from({ length: MOST_DECIMALS + 1 }, (_, places) => option(String(places), count(places, "decimal"), decimals))}
      </select>
      <select aria-label="Format" @change=${(event: Event) => this.prefer({ format: typed(event) as Format })}>
        ${Object.entries(FORMATS).map(([value, { label }]) => option(value, label, format))}
      </select>
      ${button("Copy", () => this.copy(source))}
      ${exportButton("Save", file, source, () => this.asText())}
      <span class="help" role="status">${copied && (copied.succeeded ? "Copied." : "This page may not copy for you. Copy it from here:")}</span>
      ${copied?.succeeded === false ? html`<textarea readonly rows="5" aria-label=${file} .value=${this.asText()}></textarea>` : nothing}
    </div>`;
  }

  protected override render(): TemplateResult {
    const { caption, columns, rows, highlighted = -1, omitted = 0, withTools } = this.source;
    const order = this.order().slice(0, this.showsAll ? undefined : Math.ceil(this.room / columns.length));
    const body = order.map((row) => this.cells(row).map(({ text, shown = text }) => shown));
    const toggle = () => {
      this.toggled = !this.toggled;
    };
    const showAll = () => {
      this.showsAll = true;
    };
    return html`<div class="plot-head">
        <span class="plot-title">${caption}</span>
        ${withTools ? nothing : html`<button type="button" class="quiet" title="Digits and export" aria-label="Digits and export: ${caption}" aria-expanded=${this.toggled} @click=${toggle}>${icon("save")}</button>`}
      </div>
      ${this.showsTools ? this.tools() : nothing}
      ${table(
        caption,
        columns.map((column, col) => this.heading(column, col)),
        body,
        order.indexOf(highlighted),
      )}
      ${order.length < rows.length && this.room === FIRST_CELLS ? html`<div class="buttons">${button(`Show all ${count(rows.length, "row")}`, showAll)}</div>` : nothing}
      ${omitted > 0 ? html`<p class="help">The table stops at ${number(rows.length)} rows, and leaves out ${number(omitted)}.</p>` : nothing}`;
  }
}

define("margin-table", NumberTable);

/** Its first column heads its rows. */
export const numberTable = (
  caption: string,
  columns: Entry[],
  rows: Entry[][],
  options: TableOptions = {},
): TemplateResult => html`<margin-table .source=${{ caption, columns, rows, ...options }}></margin-table>`;
