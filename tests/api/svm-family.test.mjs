// Regression, one class, nu, probabilities and the linear solver, against LIBSVM and LIBLINEAR.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  init,
  loadSvm,
  readLibsvm,
  readLibsvmModel,
  trainLinear,
  trainOneClass,
  trainSvm,
  trainSvr,
} from "../../dist/index.js";
import { assertAllClose, assertClose, dataPath, dice, needsData } from "../support.mjs";
import { needsProgram, read, run, sample, write } from "./libsvm-support.mjs";

await init();

const data = (name) => readLibsvm(readFileSync(dataPath(`svm/${name}`)));
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const right = (model, { x, y }) => model.predict(x).filter((label, row) => label === y[row]).length;
const rowsOf = ({ data, rows, cols }) =>
  Array.from({ length: rows }, (_, row) => [...data.subarray(row * cols, (row + 1) * cols)]);

// The references are from svm-train 3.24, which prints the objective negated.
for (const [options, objective, support, squaredError] of [
  [{ c: 16, gamma: 0.5, epsilon: 1 }, 36039.242071, 1581, 4.1564],
  [{ kernel: "linear" }, 4641.228622, 2957, 4.89236],
  [{ c: 16, gamma: 0.5, nu: 0.5 }, 61101.521204, 1596, 4.15163],
]) {
  test(`abalone with ${JSON.stringify(options)} agrees with svm-train`, needsData, () => {
    const [{ x, y }, held] = [data("abalone.scale"), data("abalone.scale.t")];
    const model = trainSvr(x, y, options);
    assertClose(model.objective, objective, 1e-5 * objective);
    assertClose(model.supportCount, support, 0.03 * support);
    assertClose(
      mean(model.predict(held.x).map((value, row) => (value - held.y[row]) ** 2)),
      squaredError,
      1e-3,
    );
    if (options.nu) assertClose(model.epsilon, 0.983716, 1e-3);
    assert.deepEqual(model.notes, []);
  });
}

test("nu-SVC agrees with svm-train", needsData, () => {
  const heart = data("heart_scale");
  const model = trainSvm(heart.x, heart.y, { nu: 0.5, gamma: 1 / 13 });
  // The objective is divided by the square of a margin that is only as exact as the tolerance. So svm-train
  // prints 9.563391 by default, and 9.563630 with -e 1e-8.
  assertClose(model.machines[0].objective, -9.563391, 3e-5 * 9.563391);
  const exact = trainSvm(heart.x, heart.y, { nu: 0.5, gamma: 1 / 13, tolerance: 1e-8 });
  assertClose(exact.machines[0].objective, -9.56363, 1e-6);
  assertClose(model.supportCount, 145, 0.03 * 145);
  assertClose(right(model, heart), 229, 1);

  const { x, y } = data("satimage.scale");
  const several = trainSvm(x, y, { nu: 0.1, gamma: 1 });
  assertClose(several.supportCount, 1622, 0.03 * 1622);
  assertClose(right(several, data("satimage.scale.t")), 1832, 5);
});

test("the one-class SVM agrees with svm-train", needsData, () => {
  const model = trainOneClass(data("satimage.scale").x, { nu: 0.05, gamma: 1 });
  assertClose(model.objective, -222.049534, 1e-5 * 222.049534);
  assertClose(model.supportCount, 514, 0.03 * 514);
  assertClose(model.predict(data("satimage.scale.t").x).filter((side) => side === -1).length, 215, 2);
});

test("probabilities agree with svm-train -b 1", needsData, () => {
  const [{ x, y }, held] = [data("satimage.scale"), data("satimage.scale.t")];
  const model = trainSvm(x, y, { c: 8, gamma: 1, probability: true });
  const chances = rowsOf(model.probabilities(held.x));
  const ofTruth = chances.map((row, at) => row[model.classes.indexOf(held.y[at])]);
  assertClose(mean(ofTruth.map((chance) => -Math.log(chance))), 0.228, 0.05 * 0.228);
  assertClose(chances.filter((row, at) => Math.max(...row) === ofTruth[at]).length, 1836, 5);
});

test("the linear solver agrees with liblinear-train on a9a", needsData, () => {
  const { x, y } = data("a9a");
  assertClose(right(trainLinear(x, y, { tolerance: 1e-4 }), data("a9a.t")), 13831, 16);
});

const KINDS = [
  ["nu_svc", "-s 1 -n 0.7", (x, y, options) => trainSvm(x, y, { ...options, nu: 0.7 })],
  ["one_class", "-s 2 -n 0.3", (x, _, options) => trainOneClass(x, { ...options, nu: 0.3 })],
  ["epsilon_svr", "-s 3 -p 0.5 -b 1", (x, y, options) => trainSvr(x, y, { ...options, epsilon: 0.5 })],
  ["nu_svr", "-s 4 -n 0.4", (x, y, options) => trainSvr(x, y, { ...options, nu: 0.4 })],
];

function predictedByLibsvm(flags = "") {
  run(`svm-predict -q ${flags}test model predicted`);
  return read("predicted").trim().split("\n");
}

for (const [type, flags, train] of KINDS) {
  test(`${type} passes both ways between us and LIBSVM, and through JSON`, needsProgram("svm-train"), () => {
    write("train", sample(200, 0, 1));
    write("test", sample(300, 200, 1));
    const [{ x, y }, held] = [readLibsvm(read("train")), readLibsvm(read("test")).x];
    const ours = train(x, y, { gamma: 0.2, tolerance: 1e-8 });
    write("model", ours.toLibsvm());
    assert.match(read("model"), new RegExp(`^svm_type ${type}\n`));
    assertAllClose(ours.predict(held), predictedByLibsvm().map(Number), 1e-4);
    const loaded = loadSvm(JSON.stringify(ours));
    assert.deepEqual(
      [loaded.kind, loaded.nu, loaded.predict(held)],
      [ours.kind, ours.nu, ours.predict(held)],
    );

    run(`svm-train -q ${flags} -g 0.2 -e 1e-8 train model`);
    const theirs = readLibsvmModel(read("model"));
    assert.equal(theirs.kind, ours.kind);
    assertAllClose(theirs.predict(held), predictedByLibsvm().map(Number), 1e-4);
    assertClose(theirs.supportCount, ours.supportCount, 1);
    if (type !== "nu_svc") assertAllClose(ours.predict(held), theirs.predict(held), 1e-3);
  });
}

test(
  "probabilities pass both ways between us and LIBSVM, and through JSON",
  needsProgram("svm-train"),
  () => {
    write("test", sample(300, 200, 1));
    const held = readLibsvm(read("test")).x;
    for (const rows of [sample(200, 0, 1), sample(200, 0, 1).replace(/^(3|0) /gm, "7 ")]) {
      write("train", rows);
      const { x, y } = readLibsvm(rows);
      const ours = trainSvm(x, y, { probability: true });
      assert.deepEqual(loadSvm(ours.toJSON()).probabilities(held), ours.probabilities(held));
      run("svm-train -q -b 1 train model");
      for (const [model, text] of [
        [readLibsvmModel(read("model")), read("model")],
        [ours, ours.toLibsvm()],
      ]) {
        write("model", text);
        const printed = predictedByLibsvm("-b 1 ").slice(1);
        assertAllClose(
          model.probabilities(held).data,
          printed.flatMap((line) => line.split(" ").slice(1).map(Number)),
          1e-4,
        );
      }
    }
  },
);

for (const [loss, solver] of [
  ["hinge", 3],
  ["squared-hinge", 1],
  ["logistic", 7],
]) {
  test(`the ${loss} loss gives the weights of liblinear-train`, needsProgram("liblinear-train"), () => {
    write("train", sample(200, 0, 1));
    run(`liblinear-train -q -s ${solver} -B 1 -c 0.02 -e 1e-7 train model`);
    const theirs = read("model")
      .split("\nw\n")[1]
      .trim()
      .split("\n")
      .map((line) => line.trim().split(" ").map(Number));
    const { x, y } = readLibsvm(read("train"));
    const ours = trainLinear(x, y, { loss, c: 0.02, tolerance: 1e-7 });
    for (const model of [ours, loadSvm(JSON.stringify(ours))]) {
      assert.equal(model.loss, loss);
      for (const { positive, weights, bias } of model.machines) {
        assertAllClose(
          [...weights, bias],
          theirs.map((row) => row[[7, -2, 3, 0].indexOf(positive)]),
          1e-4,
        );
      }
    }
  });
}

test("a mistake in the new options is named", () => {
  const [x, y] = [
    [[0], [1], [2], [3]],
    [0, 0, 0, 1],
  ];
  for (const [call, code, message] of [
    [() => trainSvm(x, y, { nu: 0.9 }), "invalid-option", /greatest nu that works is 0.5\./],
    [() => trainSvm(x, y, { nu: 0.2, c: 1 }), "invalid-option", /c or nu, not both/],
    [() => trainSvm(x, y).probabilities(x), "unsupported", /"probability"/],
    [() => trainSvr(x, y, { epsilon: -1 }), "invalid-option", /epsilon/],
    [() => trainSvr(x, y, { c: Infinity }), "invalid-option", /finite C/],
    [() => trainSvr(x, [0, 1, "2", 3]), "invalid-value", /y\[2\]/],
    [() => trainSvr(x, [0, 1, NaN, 3]), "invalid-value", /row 2/],
    [() => trainSvr(x, [0, 1]), "shape-mismatch", /4 rows but 2 targets/],
    [() => trainOneClass(x, { nu: 0 }), "invalid-option", /above 0 and at most 1/],
    [() => trainOneClass([]), "not-enough-data", /no points/],
    [() => trainLinear(x, y, { kernel: "rbf" }), "invalid-option", /Unknown option "kernel"/],
    [() => trainLinear(x, y).probabilities(x), "unsupported", /logistic/],
  ]) {
    assert.throws(call, { code, message });
  }
});

test("a linear kernel on many rows points to the linear solver", () => {
  const x = Array.from({ length: 5000 }, (_, row) => [row % 2, Math.sin(row)]);
  const y = x.map(([side]) => side);
  assert.match(trainSvm(x, y, { kernel: "linear" }).notes.join(), /trainLinear/);
  assert.deepEqual(trainLinear(x, y).predict(x), y);
});

test("logistic regression converges on many rows, where some always lie at the boundary", () => {
  const { share } = dice(1);
  const [rows, cols, each] = [20_000, 5000, 10];
  const truth = Array.from({ length: cols }, () => share() - 0.5);
  const indices = Uint32Array.from(
    { length: rows * each },
    (_, at) => ((at % each) + share()) * (cols / each),
  );
  const offsets = Uint32Array.from({ length: rows + 1 }, (_, row) => row * each);
  const score = (row) =>
    indices.subarray(row * each, (row + 1) * each).reduce((sum, col) => sum + truth[col], 0);
  const y = Array.from({ length: rows }, (_, row) => Number(score(row) + share() > 0.5));
  const x = { rows, cols, offsets, indices, values: new Float64Array(rows * each).fill(each ** -0.5) };
  assert.ok(trainLinear(x, y, { loss: "logistic", maxIterations: 30 }).machines[0].converged);
});

test("each kind of model saved in version 2 still loads", () => {
  const saved = JSON.parse(readFileSync(new URL("../fixtures/svm-v2.json", import.meta.url), "utf8"));
  const predict = (kind, ...values) => [
    ...loadSvm(JSON.stringify(saved[kind])).predict(values.map((value) => [value])),
  ];
  assertAllClose(predict("regression", 1, 20), [2, 40], 0.01);
  assert.deepEqual(predict("one-class", 5, 40), [1, -1]);
  for (const kind of ["linear", "classifier"]) assert.deepEqual(predict(kind, 1, 10), ["low", "high"]);
});
