// Agreement with LIBSVM: its published results on real data, and its programs on our files.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { init, readLibsvm, readLibsvmModel, trainSvm } from "../../dist/index.js";
import { assertClose, dataPath, needsData } from "../support.mjs";
import { needsProgram, read, run, sample, write } from "./libsvm-support.mjs";

await init();

// From svm-train 3.24: file, options, dual objective or number of machines, support vectors, right answers.
const REFERENCES = [
  ["heart_scale", { kernel: "linear" }, 92.473356, 101, 229],
  ["heart_scale", {}, 100.877288, 132, 234],
  ["heart_scale", { kernel: "polynomial" }, 131.800243, 177, 232],
  ["heart_scale", { kernel: "sigmoid" }, 110.099362, 124, 230],
  ["svmguide1", {}, 1061.528918, 3053, 2677],
  ["svmguide1", { scale: "range" }, 507.307046, 630, 3846],
  ["svmguide1", { scale: "range", c: 2, gamma: 2 }, 595.595777, 368, 3875],
  ["dna.scale", { c: 8, gamma: 1 / 64 }, 3, 966, 1132],
  ["satimage.scale", { c: 8, gamma: 1 }, 15, 1596, 1833],
  ["letter.scale", { c: 8, gamma: 2 }, 325, 7653, 4894],
  ["a9a", { c: 1, gamma: 0.05 }, 10725.850863, 11621, 13853],
];

for (const [name, options, expected, support, right] of REFERENCES) {
  test(`${name} with ${JSON.stringify(options)} agrees with svm-train`, needsData, () => {
    const read = (file) => readLibsvm(readFileSync(dataPath(`svm/${file}`)));
    const [{ x, y }, held] = [read(name), read(name === "heart_scale" ? name : `${name}.t`)];
    const model = trainSvm(x, y, { gamma: 1 / x.cols, ...options });
    const binary = model.classes.length === 2;
    assertClose(binary ? model.machines[0].objective : model.machines.length, expected, 1e-5 * expected);
    assertClose(model.supportCount, support, 0.03 * support);
    const ours = model.predict(held.x).filter((label, row) => label === held.y[row]).length;
    assertClose(ours, right, Math.max(1, held.y.length * (binary ? 0.001 : 0.0025)));
    assert.equal(/nearly the identity/.test(model.notes), name === "svmguide1" && !options.scale);
  });
}

const needsTools = needsProgram("svm-train");

function assertPredictsAsLibsvm(model, file) {
  run(`svm-predict -q ${file} model predicted`);
  assert.deepEqual(
    model.predict(readLibsvm(read("test")).x),
    read("predicted").trim().split("\n").map(Number),
  );
}

for (const [type, kernel] of ["linear", "polynomial", "rbf", "sigmoid"].entries()) {
  test(`${kernel} models pass both ways between us and LIBSVM`, needsTools, () => {
    for (const firstIndex of [1, 0]) {
      write("train", sample(200, 0, firstIndex));
      write("test", `${sample(300, 200, firstIndex)}3 2:1 8:1.5\n`);
      const { x, y } = readLibsvm(read("train"));
      const ours = trainSvm(x, y, { kernel, gamma: 0.05, coef0: -0.5, c: 2 });
      write("model", ours.toLibsvm());
      assertPredictsAsLibsvm(ours, "test");

      for (const extra of ["-s 0", "-s 1 -b 1"]) {
        run(`svm-train -q ${extra} -t ${type} -g 0.05 -r -0.5 -c 2 train model`);
        const theirs = readLibsvmModel(read("model"));
        assert.deepEqual(theirs.classes, [7, -2, 3, 0]);
        assertPredictsAsLibsvm(theirs, "test");
        write("model", theirs.toLibsvm());
        assertPredictsAsLibsvm(theirs, "test");
      }
    }
  });
}

test("svm-scale applies our scalers", needsTools, () => {
  write("test", sample(300, 200, 1));
  const { x, y } = readLibsvm(sample(200, 0, 1).replaceAll("\n", " 4:9\n"));
  for (const scale of ["range", "standard"]) {
    const model = trainSvm(x, y, { scale });
    write("model", model.toLibsvm());
    write("range", model.toLibsvmRange());
    write("scaled", run("svm-scale -r range test"));
    assertPredictsAsLibsvm(model, "scaled");
  }
});
