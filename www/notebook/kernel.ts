// Fetches chunks from the kernel, as messages. A notebook does not store those, and they need no address.
import { loader } from "../loader";
import type { Model } from "./model";

/** Written by scripts/build/notebook.mjs. */
declare const FIRST_CHUNKS: string[];

/** A widget's kernel may have stopped without a sign, so after this long the next widget's is asked. */
const PATIENCE_MS = 3000;

const OTHER_RELEASE = "The kernel has another release of Marginlab than this page. Reload the page.";

async function runScript(code: BufferSource | undefined): Promise<void> {
  if (!code) throw new Error(OTHER_RELEASE);
  const address = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  await import(address).finally(() => URL.revokeObjectURL(address));
}

class Kernels {
  /** Of the widgets on show, the newest first. */
  private readonly models: Model[] = [];
  private readonly awaited = new Map<string, (code: BufferSource | undefined) => void>();
  private readonly chunks = loader((chunk) => this.download(chunk));

  /** Resolves once the elements are defined. The model's kernel serves the whole page until `signal` aborts. */
  join(model: Model, signal: AbortSignal): Promise<unknown> {
    const receive = ({ chunk }: { chunk: string }, [code]: BufferSource[]) => this.awaited.get(chunk)?.(code);
    this.models.unshift(model);
    model.on("msg:custom", receive);
    signal.addEventListener("abort", () => {
      this.models.splice(this.models.indexOf(model), 1);
      model.off("msg:custom", receive);
    });
    for (const chunk of this.awaited.keys()) model.send({ chunk });
    return this.chunks.load(...FIRST_CHUNKS);
  }

  private async download(chunk: string): Promise<void> {
    const answer = new Promise<BufferSource | undefined>((resolve) => this.awaited.set(chunk, resolve));
    this.askInTurn(chunk);
    await runScript(await answer.finally(() => this.awaited.delete(chunk)));
  }

  private async askInTurn(chunk: string): Promise<void> {
    for (const model of [...this.models]) {
      if (!this.awaited.has(chunk)) return;
      if (!this.models.includes(model)) continue;
      model.send({ chunk });
      await new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
    }
  }
}

// anywidget imports this module afresh for each widget, and a page must have one engine.
const page = self as { marginlabKernels?: Kernels };
page.marginlabKernels ??= new Kernels();

export const kernels = page.marginlabKernels;
