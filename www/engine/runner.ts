import { type Connection, connect } from "./connection";
import type { Engine } from "./engine";
import type { FromHost, Input, Progress, Request } from "./protocol";

/** A worker that has not acknowledged a cancel by then is stuck, and is replaced. */
const CANCEL_GRACE_MS = 1000;

export interface Call extends Request {
  inputs: Record<string, Input>;
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

interface Job {
  session: number;
  call: Call;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

let lastJob = 0;

/** One worker. It holds nothing that cannot be sent again, so it can be replaced at any moment. */
export class Runner {
  private connection?: Connection;
  private readonly jobs = new Map<number, Job>();
  private readonly cancelling = new Map<number, number>();
  /** For each session, the stamps of the inputs that the worker has. */
  private readonly sent = new Map<number, Map<string, number>>();

  constructor(private readonly engine: Engine) {}

  /** Rejects with the signal's reason when cancelled. */
  async run(session: number, call: Call): Promise<unknown> {
    if (call.signal?.aborted) throw call.signal.reason;
    const id = ++lastJob;
    const cancel = () => this.cancel(id);
    call.signal?.addEventListener("abort", cancel);
    try {
      return await new Promise((resolve, reject) => this.dispatch(id, { session, call, resolve, reject }));
    } finally {
      call.signal?.removeEventListener("abort", cancel);
    }
  }

  close(session: number): void {
    this.sent.delete(session);
    this.connection?.send({ type: "close", session });
  }

  /** Ends the worker, which is the only way to give wasm memory back. Open jobs go to a new one. */
  restart(): void {
    this.connection?.close();
    this.connection = undefined;
    this.sent.clear();
    for (const timer of this.cancelling.values()) clearTimeout(timer);
    this.cancelling.clear();
    for (const [id, job] of this.jobs) this.dispatch(id, job);
  }

  private dispatch(id: number, job: Job): void {
    this.jobs.set(id, job);
    this.connection ??= connect(
      this.engine,
      (message) => this.receive(message),
      () => this.restart(),
    );
    const { session, call } = job;
    const stamps = this.sent.get(session) ?? new Map<string, number>();
    this.sent.set(session, stamps);
    for (const name of new Set([...stamps.keys(), ...Object.keys(call.inputs)])) {
      const input = call.inputs[name] ?? { stamp: 0, files: [] };
      if (stamps.get(name) !== input.stamp) this.connection.send({ type: "put", session, name, input });
      stamps.set(name, input.stamp);
    }
    const { lab, settings, query, exercise, started } = call;
    this.connection.send({
      type: "run",
      session,
      job: id,
      request: { lab, settings, query, exercise, started },
    });
  }

  private take(id: number): Job | undefined {
    const job = this.jobs.get(id);
    this.jobs.delete(id);
    return job;
  }

  private cancel(id: number): void {
    const job = this.take(id);
    if (!job) return;
    job.reject(job.call.signal?.reason);
    this.cancelling.set(
      id,
      window.setTimeout(() => this.restart(), CANCEL_GRACE_MS),
    );
    this.connection?.send({ type: "cancel", job: id });
  }

  private receive(message: FromHost): void {
    switch (message.type) {
      case "progress":
        this.jobs.get(message.job)?.call.onProgress?.(message.progress);
        break;
      case "done":
        this.take(message.job)?.resolve(message.value);
        break;
      case "failed":
        this.take(message.job)?.reject(Object.assign(new Error(message.message), { code: message.code }));
        break;
      case "cancelled":
        clearTimeout(this.cancelling.get(message.job));
        this.cancelling.delete(message.job);
        break;
      case "crashed": {
        const text = `The computation stopped, perhaps for lack of memory (${message.message}).`;
        // With no known culprit every job fails, or the same crash could repeat for ever.
        for (const id of message.job === undefined ? [...this.jobs.keys()] : [message.job]) {
          this.take(id)?.reject(Object.assign(new Error(text), { code: "internal" }));
        }
        this.restart();
      }
    }
  }
}
