// The memory that training takes, and how it and the time grow with the rows.
import { fileURLToPath } from "node:url";
import { duration, execute, figure, median } from "./harness.mjs";
import { tenthOf } from "./svm-sets.mjs";

function trainAlone(trainer, path, options) {
  const script = fileURLToPath(new URL("svm-alone.mjs", import.meta.url));
  const run = () => JSON.parse(execute(process.execPath, [script, trainer, path, JSON.stringify(options)]));
  const runs = [run(), run(), run()];
  return {
    time: median(runs.map(({ seconds }) => seconds)),
    memory: median(runs.map(({ bytes }) => bytes)) / 2 ** 20,
  };
}

const size = (megabytes) => `${figure(megabytes)} MB`;

/** `trainer` names a function of the API, and `limit` is in MB. */
export function* growth({ name, trainer, path, options, limit }) {
  const [whole, tenth] = [path, tenthOf(path)].map((file) => trainAlone(trainer, file, options));
  if (limit) {
    const met = whole.memory <= limit;
    yield { work: `peak memory of ${trainer}, ${name}`, target: size(limit), ours: size(whole.memory), met };
  }
  for (const [key, show] of Object.entries({ time: duration, memory: size })) {
    yield {
      work: `${key} at ten times the rows: ${trainer}, ${name}, in a new process`,
      ours: show(whole[key]),
      peer: `a tenth of it: ${show(tenth[key])}`,
      ratio: `${figure(whole[key] / tenth[key])}×`,
    };
  }
}
