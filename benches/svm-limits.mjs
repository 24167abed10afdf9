// The solver against the machine: memory, growth with size, and its inner loops beside plain wasm SIMD.
import { trainSvm } from "../dist/index.js";
import { figure, importPeer, time } from "./harness.mjs";
import { trainingCost } from "./svm-growth.mjs";
import { files, REAL_VALUED, TWO_VALUED } from "./svm-sets.mjs";

const MB = 2 ** 20;

/** Loops that do nothing but multiply and add in registers, and nothing but read memory. */
async function plainLoops() {
  const binaryen = (await importPeer("binaryen")).default;
  const each = (line) => Array.from({ length: 12 }, (_, k) => line(k)).join("\n");
  const loop = (name, step, update) => `
    (func (export "${name}") (param $n i32) (param $seed f32) (result f32)
      (local $x v128) ${each((k) => `(local $s${k} v128)`)}
      (local.set $x (f32x4.splat (local.get $seed)))
      ${each((k) => `(local.set $s${k} (f32x4.splat (f32.const ${k})))`)}
      (loop $again
        ${each((k) => `(local.set $s${k} (f32x4.add ${update(k)}))`)}
        (br_if $again (i32.gt_s (local.tee $n (i32.sub (local.get $n) (i32.const ${step}))) (i32.const 0))))
      ${each((k) => `(local.set $x (f32x4.add (local.get $x) (local.get $s${k})))`)}
      (f32x4.extract_lane 0 (local.get $x)))`;
  const module = binaryen.parseText(`(module (memory (export "memory") 1100)
    ${loop("multiplyAdd", 48, (k) => `(f32x4.mul (local.get $s${k}) (local.get $x)) (local.get $x)`)}
    ${loop("read", 192, (k) => `(local.get $s${k}) (v128.load offset=${16 * k} (local.get $n))`)})`);
  module.setFeatures(binaryen.Features.SIMD128);
  const { exports } = (await WebAssembly.instantiate(module.emitBinary())).instance;
  new Float32Array(exports.memory.buffer).fill(1);
  return exports;
}

/** Rows of seeded noise with labels that have nothing to do with them, so that nearly all are support vectors. */
function noise(rows, cols) {
  let state = 1;
  const data = Float64Array.from({ length: rows * cols }, () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647 - 0.5;
  });
  return [{ rows, cols, data }, Array.from({ length: rows }, (_, row) => row % 2)];
}

/** The seconds of one early iteration, which computes two kernel rows and makes two passes. */
async function timeIteration(rows, cols) {
  const [x, y] = noise(rows, cols);
  const run = (maxIterations) => time(() => trainSvm(x, y, { maxIterations, cacheSize: 1 }), { runs: 5 });
  return ((await run(1100)) - (await run(100))) / 1000;
}

const share = (work, unit, ours, peerName, peer) => ({
  work,
  ours: `${figure(ours / 1e9)} ${unit}`,
  peer: `${peerName}: ${figure(peer / 1e9)} ${unit}`,
  ratio: `${Math.round((100 * ours) / peer)}%`,
});

export const benchmarks = {
  async *"svm-memory"() {
    for (const set of [REAL_VALUED.at(-1), TWO_VALUED.at(-1)]) {
      const { name, c, gamma } = set;
      // The cache, and as much again.
      yield* trainingCost({
        name,
        trainer: "trainSvm",
        path: files(set)[0],
        options: { c, gamma },
        limit: 200e6,
      });
    }
  },

  async *"svm-loops"() {
    const plain = await plainLoops();
    const multiplyAdds = 48e7 / (await time(() => plain.multiplyAdd(48e7, 0.5)));
    const readRate = async (bytes) => {
      const passes = Math.ceil((256 * MB) / bytes);
      return (
        (bytes * passes) / (await time(() => Array.from({ length: passes }, () => plain.read(bytes, 0))))
      );
    };

    const [x, y] = noise(3000, 128);
    const model = trainSvm(x, y);
    const products = x.rows * model.supportCount * x.cols;
    const kernelRate = products / (await time(() => model.decision(x)));
    yield share("kernel values, 128 features", "G multiply-adds/s", kernelRate, "plain SIMD", multiplyAdds);

    const bytes = 8000 * 256 * 4;
    const rowRate = (2 * bytes) / (await timeIteration(8000, 256));
    yield share("kernel rows over 8 MB of features", "GB/s", rowRate, "plain reads", await readRate(bytes));

    // For each variable: 9 floats in the two passes, and 6 for each of two rows over 2 features.
    const passRate = (20000 * 4 * (9 + 2 * 6)) / (await timeIteration(20000, 2));
    yield share("whole iterations, 20,000 × 2", "GB/s", passRate, "plain reads", await readRate(MB / 2));
  },
};
