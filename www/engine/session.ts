import type { Engine } from "./engine";
import type { Input, InputFile } from "./protocol";
import { type Call, Runner } from "./runner";

/** How many workers can usefully run side by side. Each may hold a kernel cache, so there are few. */
export const WORKERS = Math.min(4, navigator.hardwareConcurrency || 2);

/** Long enough to go from one lab to the next on a warm worker. */
const IDLE_MS = 10_000;

interface Seat {
  engine: Engine;
  runner: Runner;
  sessions: number;
  idleTimer?: number;
}

const pool: Seat[] = [];
let lastSession = 0;
let lastStamp = 0;

function leastBusySeat(engine: Engine): Seat {
  const seats = pool.filter((seat) => seat.engine === engine).sort((a, b) => a.sessions - b.sessions);
  const full = seats.length >= (engine.name === "full" ? WORKERS : 1);
  if (seats[0] && (full || seats[0].sessions === 0)) return seats[0];
  const seat = { engine, runner: new Runner(engine), sessions: 0 };
  pool.push(seat);
  return seat;
}

export const stamped = (files: InputFile[]): Input => ({ stamp: ++lastStamp, files });

/** A place on one worker of the page's pool, where a lab's files and remembered results stay between calls. */
export class Session {
  private readonly id = ++lastSession;
  private readonly seat: Seat;

  constructor(readonly engine: Engine) {
    this.seat = leastBusySeat(engine);
    this.seat.sessions++;
    clearTimeout(this.seat.idleTimer);
  }

  run(call: Call): Promise<unknown> {
    return this.seat.runner.run(this.id, call);
  }

  close(): void {
    const { seat } = this;
    seat.runner.close(this.id);
    if (--seat.sessions === 0) seat.idleTimer = window.setTimeout(() => seat.runner.restart(), IDLE_MS);
  }
}
