/** After this long without a newer request, work that is out of date is no longer waited for. */
const PATIENCE_MS = 150;

type Task = (signal: AbortSignal) => Promise<void>;

/**
 * Runs one task at a time, and of those that wait only the newest. A task is left to finish while newer
 * ones keep coming, so a drag keeps showing results; once the hand rests, it is cancelled.
 */
export class Newest {
  private running?: AbortController;
  private waiting?: Task;
  private timer?: number;

  /** `settled` is called whenever a task has ended. Tasks handle their own errors. */
  constructor(private readonly settled: () => void) {}

  get busy(): boolean {
    return this.running !== undefined;
  }

  /** Whether the running task is already out of date. */
  get superseded(): boolean {
    return this.waiting !== undefined;
  }

  request(task: Task): void {
    clearTimeout(this.timer);
    this.waiting = task;
    if (this.running) this.timer = window.setTimeout(() => this.running?.abort(), PATIENCE_MS);
    else this.next();
  }

  cancel(): void {
    this.waiting = undefined;
    this.running?.abort();
  }

  private next(): void {
    clearTimeout(this.timer);
    const task = this.waiting;
    this.waiting = undefined;
    this.running = task && new AbortController();
    if (!task || !this.running) return;
    task(this.running.signal).finally(() => {
      this.next();
      this.settled();
    });
  }
}
