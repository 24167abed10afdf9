// The linear solver beside LIBLINEAR's dual solvers. Both go from file to file, with C = 1 and a bias.
import { readFileSync, writeFileSync } from "node:fs";
import { readLibsvm, trainLinear } from "../dist/index.js";
import { dataFile, execute, ifPresent, race, scratchFile, time } from "./harness.mjs";
import { trainingCost } from "./svm-growth.mjs";
import { generated, polarity } from "./svm-sets.mjs";

/** At LIBLINEAR's default tolerance, and at ours. */
const SETTINGS = [
  { loss: "hinge", solver: 3, tolerance: 0.1 },
  { loss: "hinge", solver: 3, tolerance: 0.001 },
  { loss: "squared-hinge", solver: 1, tolerance: 0.1 },
  { loss: "logistic", solver: 7, tolerance: 0.1 },
];

async function* races(name, path) {
  for (const { loss, solver, tolerance } of SETTINGS) {
    const train = () => {
      const { x, y } = readLibsvm(readFileSync(path));
      writeFileSync(scratchFile("ours.json"), JSON.stringify(trainLinear(x, y, { loss, tolerance })));
    };
    const args = ["-q", "-s", solver, "-B", 1, "-e", tolerance, path, scratchFile("peer.model")];
    yield race({
      work: `linear, ${name}, ${loss}, tolerance ${tolerance}`,
      ours: await time(train, { seconds: 2 }),
      peerName: "liblinear-train",
      peer: await ifPresent(() => time(() => execute("liblinear-train", args), { seconds: 2 })),
      target: 1,
    });
  }
}

export const benchmarks = {
  "linear-a9a": () => races("a9a", dataFile("svm/a9a")),

  "linear-polarity": () => races("polarity", polarity()),

  async *"linear-generated"() {
    const [name, path] = ["200,000 × 50,000", generated()];
    yield* races(name, path);
    yield* trainingCost({ name, trainer: "trainLinear", path, options: {}, limit: 600e6 });
  },
};
