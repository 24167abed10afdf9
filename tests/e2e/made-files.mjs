// Small made-up files for each kind of input.
import { dice } from "../support.mjs";
import { file } from "./support.mjs";

/** Two classes that `columns` tell apart, with the class last. */
export function madeTable(name, seed, columns = ["width", "height", "kind"], rows = 40) {
  const { between } = dice(seed);
  const line = (_, row) => [
    ...columns.slice(1).map(() => (between(-1, 1) + (row % 2) * 1.5).toFixed(2)),
    ["oak", "elm"][row % 2],
  ];
  return file(name, [columns, ...Array.from({ length: rows }, line)].join("\n"));
}

function madeImage(name, seed, side = 24) {
  const { between } = dice(seed);
  const pixels = Buffer.from(Array.from({ length: side * side }, () => between(0, 255)));
  return file(name, Buffer.concat([Buffer.from(`P5 ${side} ${side} 255\n`), pixels]));
}

export const madeImages = (name, seed, count = 12) =>
  Array.from({ length: count }, (_, index) => madeImage(`${name}-${index}.pgm`, seed + index));

const madeText = (name, topic) =>
  file(name, ["a red", "a blue", "no red", "the old"].map((words) => `${words} ${topic} sails\n\n`).join(""));

/** No reader takes it, as a table or as an image. */
export const brokenFile = (name = "broken.csv") => file(name, "a,b\n1,2\n3,4,5\n6,7");

/** For each lab that opens files: the control that asks for them, its first picker, and a maker of good ones. */
export const OPENERS = {
  svm: {
    choose: ["Data", "Your file"],
    picker: "Training file",
    make: (seed) => madeTable(`t${seed}.csv`, seed),
  },
  pca: {
    choose: ["Data", "Your file"],
    picker: "Your table",
    make: (seed) => madeTable(`t${seed}.csv`, seed),
  },
  svd: {
    choose: ["Decompose", "Your image"],
    picker: "Image",
    make: (seed) => madeImage(`i${seed}.pgm`, seed),
  },
  lsi: {
    choose: ["Documents", "Your files"],
    picker: "Text files",
    make: (seed) => madeText(`d${seed}.txt`, `boat${seed}`),
  },
  fragments: {
    choose: ["Images", "My own images"],
    picker: "Images of the class",
    make: (seed) => madeImages(`f${seed}`, seed),
  },
  "feature-selection": { picker: "Your table", make: (seed) => madeTable(`t${seed}.csv`, seed) },
  workbench: { picker: "Your table", make: (seed) => madeTable(`t${seed}.csv`, seed) },
};

/** Opens a good file through the lab's controls. */
export async function openOwn(lab, id, seed) {
  const { choose, picker, make } = OPENERS[id];
  if (choose) await lab.choose(...choose);
  await lab.open(picker, make(seed));
}
