// Training, prediction and search beside LIBSVM. Both sides go from file to file, with a tolerance of 0.001
// and a cache of 100 MB.
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { readLibsvm, readLibsvmModel, searchSvm, trainSvm } from "../dist/index.js";
import {
  dataFile,
  duration,
  execute,
  figure,
  geometricMean,
  ifPresent,
  importPeer,
  race,
  scratchFile,
  time,
} from "./harness.mjs";

const SUITE = [
  { name: "svmguide1", file: "svmguide1", c: 2, gamma: 2, scale: true },
  { name: "dna", file: "dna.scale", c: 8, gamma: 1 / 64 },
  { name: "satimage", file: "satimage.scale", c: 8, gamma: 1 },
  { name: "letter", file: "letter.scale", c: 8, gamma: 2 },
  { name: "a9a", file: "a9a", c: 1, gamma: 0.05 },
];
const powersOfFour = (lowest) => Array.from({ length: 7 }, (_, step) => lowest * 4 ** step);
const GRID = { c: powersOfFour(2 ** -3), gamma: powersOfFour(2 ** -9), folds: 5 };

/** The training and test files of a set, scaled beforehand where it needs that. */
function files({ file, scale }) {
  const raw = [file, `${file}.t`].map((name) => dataFile(`svm/${name}`));
  if (!scale) return raw;
  const parts = raw.map((path) => readLibsvm(readFileSync(path)));
  const [lows, highs] = [[], []];
  parts[0].x.indices.forEach((col, at) => {
    lows[col] = Math.min(lows[col] ?? Infinity, parts[0].x.values[at]);
    highs[col] = Math.max(highs[col] ?? -Infinity, parts[0].x.values[at]);
  });
  // Six digits, as svm-scale writes them.
  const pair = (col, value) =>
    `${col + 1}:${+((2 * (value - lows[col])) / (highs[col] - lows[col]) - 1).toPrecision(6)}`;
  return parts.map(({ x, y }, part) => {
    const pairs = Array.from(x.indices, (col, at) => pair(col, x.values[at]));
    const path = scratchFile(`${file}.${part}`);
    writeFileSync(
      path,
      y
        .map((label, row) => `${label} ${pairs.slice(x.offsets[row], x.offsets[row + 1]).join(" ")}\n`)
        .join(""),
    );
    return path;
  });
}

function train({ c, gamma }, path, out) {
  const { x, y } = readLibsvm(readFileSync(path));
  writeFileSync(out, trainSvm(x, y, { c, gamma }).toLibsvm());
}

/** libsvm-js takes dense rows and has no reader, so only its training and model text are timed. */
async function timeLibsvmJs({ c, gamma }, path) {
  const Svm = await loadLibsvmJs();
  const { x, y } = readLibsvm(readFileSync(path));
  const rows = y.map((_, row) => {
    const values = Array(x.cols).fill(0);
    for (let at = x.offsets[row]; at < x.offsets[row + 1]; at++) values[x.indices[at]] = x.values[at];
    return values;
  });
  const work = () => {
    const svm = new Svm({ cost: c, gamma, tolerance: 0.001, cacheSize: 100, quiet: true });
    svm.train(rows, y);
    svm.serializeModel();
    svm.free();
  };
  return time(work, { runs: 3, seconds: 1 });
}

async function loadLibsvmJs() {
  // Its loader would hand a file path to Node's fetch.
  const { fetch } = globalThis;
  globalThis.fetch = undefined;
  try {
    return await (await importPeer("libsvm-js/wasm.js")).default;
  } finally {
    globalThis.fetch = fetch;
  }
}

const trainingTimes = new Map();

async function timeTraining(set, path) {
  if (!trainingTimes.has(set)) {
    trainingTimes.set(
      set,
      await time(() => train(set, path, scratchFile("ours.model")), { runs: 41, seconds: 5 }),
    );
  }
  return trainingTimes.get(set);
}

/** A row for each set, then their geometric mean. `measure` gives our seconds and the peer's. */
async function* suite({ work, peerName, each, mean }, measure) {
  const ratios = [];
  for (const set of SUITE) {
    const [ours, peer] = await measure(set, ...files(set));
    if (peer) ratios.push(peer / ours);
    yield race({ work: `${work} ${set.name}`, ours, peerName, peer, target: each });
  }
  if (ratios.length === 0) return;
  const ratio = geometricMean(ratios);
  yield {
    work: `**${work}, geometric mean**`,
    target: `${mean}×`,
    peer: peerName,
    ratio: `**${figure(ratio)}×**`,
    met: ratio >= mean,
  };
}

const timeNative = (program, args) => ifPresent(() => time(() => execute(program, args)));

/** Each worker takes the next pair of a file and a gamma until none is left. */
async function searchIn(workers, paths) {
  const jobs = paths.flatMap((path) =>
    GRID.gamma.map((gamma) => ({ path, options: { ...GRID, gamma: [gamma] } })),
  );
  const work = async (worker) => {
    while (jobs.length > 0) {
      worker.postMessage(jobs.pop());
      await once(worker, "message");
    }
  };
  await Promise.all(workers.map(work));
}

export const benchmarks = {
  "svm-train": () =>
    suite({ work: "train", peerName: "svm-train", each: 4, mean: 10 }, async (set, path) => [
      await timeTraining(set, path),
      await timeNative("svm-train", ["-q", "-c", set.c, "-g", set.gamma, path, scratchFile("peer.model")]),
    ]),

  "svm-libsvm-js": () =>
    suite({ work: "train", peerName: "libsvm-js", mean: 20 }, async (set, path) => [
      await timeTraining(set, path),
      await ifPresent(() => timeLibsvmJs(set, path)),
    ]),

  "svm-predict": () =>
    suite({ work: "predict", peerName: "svm-predict", mean: 10 }, async (set, path, test) => {
      const [model, out] = [scratchFile("shared.model"), scratchFile("predictions")];
      train(set, path, model);
      const predict = () => {
        const labels = readLibsvmModel(readFileSync(model)).predict(readLibsvm(readFileSync(test)).x);
        writeFileSync(out, labels.join("\n"));
      };
      return [await time(predict, { runs: 41 }), await timeNative("svm-predict", ["-q", test, model, out])];
    }),

  async *"svm-search"() {
    for (const set of SUITE.slice(0, 2)) {
      const [path] = files(set);
      const ours = await time(() => {
        const { x, y } = readLibsvm(readFileSync(path));
        searchSvm(x, y, GRID);
      });
      const loop = () => {
        for (const c of GRID.c) {
          for (const gamma of GRID.gamma)
            execute("svm-train", ["-q", "-v", GRID.folds, "-c", c, "-g", gamma, path]);
        }
      };
      const peer = await ifPresent(() => time(loop, { runs: 1 }));
      yield race({
        work: `5-fold search of 7 × 7, ${set.name}`,
        ours,
        peerName: "svm-train -v 5",
        peer,
        target: 20,
      });
    }
  },

  async *"svm-workers"() {
    const paths = SUITE.slice(0, 2).map((set) => files(set)[0]);
    const count = Math.min(4, availableParallelism());
    const workers = Array.from(
      { length: count },
      () => new Worker(new URL("svm-worker.mjs", import.meta.url)),
    );
    await searchIn(workers, paths);
    const several = await time(() => searchIn(workers, paths), { runs: 3, seconds: 6 });
    const one = await time(() => searchIn(workers.slice(0, 1), paths), { runs: 3, seconds: 6 });
    await Promise.all(workers.map((worker) => worker.terminate()));
    yield {
      work: `both searches on ${count} workers`,
      target: `near ${count}×`,
      ours: duration(several),
      peer: `one worker: ${duration(one)}`,
      ratio: `${figure(one / several)}×`,
      met: one / several >= 0.8 * count,
    };
  },
};
