import { type Engine, loadEngine } from "../engine/engine";
import type { Input, InputFile } from "../engine/protocol";
import type { Call } from "../engine/runner";
import { Session, stamped, WORKERS } from "../engine/session";
import { unpack } from "../engine/unpack";
import type { Lab, Setup, Shipped } from "../labs/lab";

type Job = Omit<Call, "lab" | "inputs">;

const shippedInputs = new Map<Shipped, Input>();

async function loadShipped(shipped: Shipped): Promise<Input> {
  const input =
    shippedInputs.get(shipped) ?? stamped([{ name: "", bytes: await unpack((await shipped()).default) }]);
  shippedInputs.set(shipped, input);
  return input;
}

/** Gets one element's requests computed: loads the engine and the data that they need, and holds its session. */
export class Computer {
  /** Set once the first request has been sent. */
  engine?: Engine;
  private readonly own = new Map<string, Input>();
  private session?: Session;

  constructor(
    private readonly id: string,
    private readonly lab: Lab,
    private readonly setup: Setup,
  ) {}

  get hasFiles(): boolean {
    return this.own.size > 0;
  }

  files(input: string): InputFile[] {
    return this.own.get(input)?.files ?? [];
  }

  setFiles(input: string, files: InputFile[]): void {
    if (files.length > 0) this.own.set(input, stamped(files));
    else this.own.delete(input);
  }

  async run(job: Job): Promise<unknown> {
    const [engine, inputs] = await this.prepare();
    if (job.signal?.aborted) throw job.signal.reason;
    if (this.session?.engine !== engine) {
      this.release();
      this.session = new Session(engine);
    }
    this.engine = engine;
    return this.session.run({ ...job, lab: this.id, inputs });
  }

  /** Lends `use` one way to run jobs for each worker. The first is the element's own, which is already warm. */
  async inParallel<T>(use: (workers: ((job: Job) => Promise<unknown>)[]) => Promise<T>): Promise<T> {
    const [engine, inputs] = await this.prepare();
    const others = Array.from({ length: WORKERS - 1 }, () => new Session(engine));
    const runOn = (session: Session) => (job: Job) => session.run({ ...job, lab: this.id, inputs });
    try {
      return await use([(job) => this.run(job), ...others.map(runOn)]);
    } finally {
      for (const session of others) session.close();
    }
  }

  /** Frees the worker's memory. The files stay here, so the next request works as before. */
  release(): void {
    this.session?.close();
    this.session = undefined;
  }

  private prepare(): Promise<[Engine, Record<string, Input>]> {
    const inputs: [string, Input | Promise<Input>][] = [...this.own];
    for (const [name, shipped] of Object.entries(this.lab.shipped?.(this.setup) ?? {})) {
      if (shipped) inputs.push([name, loadShipped(shipped)]);
    }
    const loaded = Promise.all(inputs.map(async ([name, input]) => [name, await input] as const));
    return Promise.all([
      loadEngine(this.lab.engine?.(this.setup) ?? "full"),
      loaded.then(Object.fromEntries),
    ]);
  }
}
