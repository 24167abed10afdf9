import type { LabJob, LabStore } from "../generated/full/bindings";
import type { Bindings } from "./engine";
import type { FromHost, ToHost } from "./protocol";

/** Short enough for a cancel to be heard at once, and for the main thread to keep drawing. */
const SLICE_MS = 12;
const PROGRESS_EVERY_MS = 80;

interface Running {
  work: LabJob;
  reported: number;
}

/** Runs labs in slices, taking turns between jobs. It lives in a worker, or on the main thread if it must. */
export class Host {
  private readonly stores = new Map<number, LabStore>();
  private readonly jobs = new Map<number, Running>();
  // Unlike a timer, a message is not delayed in a background tab or when nested.
  private readonly turns = new MessageChannel();
  private waiting = false;

  constructor(
    private readonly wasm: Bindings,
    private readonly send: (message: FromHost) => void,
  ) {
    this.turns.port1.onmessage = () => {
      this.waiting = false;
      this.takeTurn();
    };
  }

  receive(message: ToHost): void {
    this.guard("job" in message ? message.job : undefined, () => this.obey(message));
  }

  stop(): void {
    this.jobs.clear();
    this.turns.port1.close();
  }

  private obey(message: ToHost): void {
    switch (message.type) {
      case "start":
        this.wasm.initSync({ module: message.module });
        this.send({ type: "ready" });
        break;
      case "put": {
        const { stamp, files } = message.input;
        const [names, contents] = [files.map(({ name }) => name), files.map(({ bytes }) => bytes)];
        this.store(message.session).put(message.name, stamp, names, contents);
        break;
      }
      case "close":
        this.stores.get(message.session)?.free();
        this.stores.delete(message.session);
        break;
      case "run": {
        const { lab, settings, query, exercise, started = false } = message.request;
        const [store, values] = [this.store(message.session), Object.entries(settings)];
        const work = exercise
          ? store.exercise(lab, values, exercise)
          : store.begin(lab, values, query, started);
        this.jobs.set(message.job, { work, reported: performance.now() });
        this.scheduleTurn();
        break;
      }
      case "cancel":
        this.end({ type: "cancelled", job: message.job });
    }
  }

  private store(session: number): LabStore {
    const store = this.stores.get(session) ?? new this.wasm.LabStore();
    this.stores.set(session, store);
    return store;
  }

  private scheduleTurn(): void {
    if (this.waiting || this.jobs.size === 0) return;
    this.waiting = true;
    this.turns.port2.postMessage(null);
  }

  private takeTurn(): void {
    const [next] = this.jobs;
    if (!next) return;
    const [job, running] = next;
    // To the back of the queue.
    this.jobs.delete(job);
    this.jobs.set(job, running);
    this.guard(job, () => this.work(job, running));
    this.scheduleTurn();
  }

  private work(job: number, running: Running): void {
    const until = performance.now() + SLICE_MS;
    let value: unknown;
    do value = running.work.advance();
    while (value === undefined && performance.now() < until);
    if (value !== undefined) this.end({ type: "done", job, value });
    else if (until - running.reported > PROGRESS_EVERY_MS) {
      running.reported = until;
      this.send({
        type: "progress",
        job,
        progress: { stage: running.work.stage(), done: running.work.done() },
      });
    }
  }

  private end(message: FromHost & { job: number }): void {
    this.jobs.get(message.job)?.work.free();
    this.jobs.delete(message.job);
    this.send(message);
  }

  /** An error with a code is a refusal by Rust. Anything else is a trap, after which nothing here is sound. */
  private guard(job: number | undefined, action: () => void): void {
    try {
      action();
    } catch (error) {
      if (job !== undefined && error instanceof Error && "code" in error) {
        this.end({ type: "failed", job, code: String(error.code), message: error.message });
      } else {
        this.stop();
        this.send({ type: "crashed", job, message: String(error) });
      }
    }
  }
}
