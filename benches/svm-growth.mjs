// The memory that training takes, and how it and the time grow with the rows.
import { costAlone, growth, megabytes } from "./alone.mjs";
import { tenthOf } from "./svm-sets.mjs";

/** `trainer` names a function of the API, and `limit` is in bytes. */
export function* trainingCost({ name, trainer, path, options, limit }) {
  const train = (file) => costAlone("svm-alone.mjs", [trainer, file, JSON.stringify(options)]);
  const whole = train(path);
  yield {
    work: `peak memory of ${trainer}, ${name}`,
    target: megabytes(limit),
    ours: megabytes(whole.bytes),
    met: whole.bytes <= limit,
  };
  yield* growth(`for ${trainer} on ${name}`, "a tenth of the rows", train(tenthOf(path)), whole);
}
