// PCA, the SVD and latent semantic indexing: against Python's libraries, and as the data grows.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { pca, svd } from "../dist/index.js";
import { beside, costAlone, growth, megabytes } from "./alone.mjs";
import { dataFile, duration, execute, ifPresent, median, race, scratchFile, time } from "./harness.mjs";
import { noise, pictures } from "./samples.mjs";

const assertAgrees = (ours, peer) => assert.ok(Math.abs(ours / peer - 1) < 1e-8, `${ours} against ${peer}`);

/** The median seconds of Python's "svd" or "pca", whose last value must be `expected`, and its solver. */
function timePython(work, { cols, data }, expected) {
  const path = scratchFile("matrix.bin");
  writeFileSync(path, data);
  const { times, last, solver } = JSON.parse(
    execute("python3", [beside("decompositions.py"), work, path, cols]),
  );
  assertAgrees(expected, last);
  return { seconds: median(times), solver };
}

const alone = (name, rows, runs) => costAlone("decompositions-alone.mjs", [name, rows], runs);

function large(work, name, rows) {
  const { seconds, total } = alone(name, rows, 1);
  return { work, target: "under 1 GB", ours: `${duration(seconds)}, ${megabytes(total)}`, met: total < 1e9 };
}

export const benchmarks = {
  async *"pca-speed"() {
    const x = pictures(5000);
    const fit = () => pca(x, { components: 50 });
    const peer = await ifPresent(() => timePython("pca", x, fit().variances[49]));
    const [ours, peerName] = [await time(fit), `scikit-learn${peer ? ` (${peer.solver})` : ""}`];
    yield race({ work: "PCA, 5,000 × 784, 50 components", ours, peerName, peer: peer?.seconds, target: 1 });
  },

  async *"pca-memory"() {
    yield large("PCA, 10,000 × 784, 50 components", "pca", 10_000);
    yield* growth("for PCA of 50,000 × 784", "5,000 rows", alone("pca", 5000), alone("pca", 50_000, 1));
  },

  async *"svd-speed"() {
    const a = noise(500, 500);
    const peer = await ifPresent(() => timePython("svd", a, svd(a).s[499]));
    const ours = await time(() => svd(a));
    yield race({ work: "full SVD, 500 × 500", ours, peerName: "NumPy", peer: peer?.seconds, target: 0.35 });
  },

  async *"svd-memory"() {
    yield* growth("for the SVD of 5,000 × 500", "500 rows", alone("svd", 500), alone("svd", 5000, 1));
  },

  async *"lsi-speed"() {
    const { matrix, times, last } = JSON.parse(
      execute("python3", [beside("svds.py"), dataFile("text/MED.ALL")]),
    );
    const ours = await time(() => assertAgrees(svd(matrix, { rank: 100 }).s[99], last));
    const work = "LSI factorisation of MED, k = 100";
    yield race({ work, ours, peerName: "SciPy's svds", peer: median(times), target: 1 });
  },

  async *"lsi-memory"() {
    yield large("LSI of 20,000 passages from text, k = 100", "lsi", 20_000);
  },
};
