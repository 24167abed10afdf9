// PCA and latent semantic indexing: against ml-pca and SciPy, and at the sizes that the page must bear.
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { pca, svd } from "../dist/index.js";
import {
  dataFile,
  duration,
  execute,
  figure,
  ifPresent,
  importPeer,
  median,
  race,
  time,
} from "./harness.mjs";

import { pictures } from "./samples.mjs";

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));

const assertAgrees = (ours, peer) => assert.ok(Math.abs(ours / peer - 1) < 1e-8, `${ours} against ${peer}`);

/** The time of ml-pca's faster method, which is chosen on a fifth of the rows and columns. */
async function timeMlPca(x, expected) {
  const { PCA } = await importPeer("ml-pca");
  const corner = (rows, cols) =>
    Array.from({ length: rows }, (_, row) => Array.from(x.data.subarray(row * x.cols, row * x.cols + cols)));
  const [small, whole] = [corner(x.rows / 5, Math.floor(x.cols / 5)), corner(x.rows, x.cols)];
  const trial = (method) => time(() => new PCA(small, { method }), { runs: 3 });
  const method = (await trial("SVD")) < (await trial("covarianceMatrix")) ? "SVD" : "covarianceMatrix";
  const seconds = await time(() => assertAgrees(expected, new PCA(whole, { method }).getEigenvalues()[49]));
  return { method, seconds };
}

function large(work, name) {
  const { seconds, bytes } = JSON.parse(
    execute(process.execPath, [beside("decompositions-alone.mjs"), name]),
  );
  return {
    work,
    target: "under 1 GB",
    ours: `${duration(seconds)}, ${figure(bytes / 2 ** 20)} MB`,
    met: bytes < 1e9,
  };
}

export const benchmarks = {
  async *"pca-speed"() {
    const x = pictures(5000);
    const fit = () => pca(x, { components: 50 });
    const peer = await ifPresent(() => timeMlPca(x, fit().variances[49]));
    const [ours, peerName] = [await time(fit), `ml-pca${peer ? ` (${peer.method})` : ""}`];
    yield race({ work: "PCA, 5,000 × 784, 50 components", ours, peerName, peer: peer?.seconds, target: 60 });
  },

  async *"pca-memory"() {
    yield large("PCA, 10,000 × 784, 50 components", "pca");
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
    yield large("LSI of 20,000 passages from text, k = 100", "lsi");
  },
};
