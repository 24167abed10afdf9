import type { Lab } from "./lab";

export interface Entry {
  /** Public: it appears in links and embeds. */
  id: string;
  title: string;
  question: string;
  load(): Promise<{ default: Lab }>;
}

export interface Chapter {
  title: string;
  blurb: string;
  labs: Entry[];
}

function lab<N, Q, R>(
  id: string,
  title: string,
  question: string,
  load: () => Promise<{ default: Lab<N, Q, R> }>,
): Entry {
  return { id, title, question, load };
}

// biome-ignore format: one line a lab
export const chapters: Chapter[] = [
  {
    title: "Information",
    blurb: "Count uncertainty in bits, and find the features that remove it.",
    labs: [
      lab("entropy", "Entropy", "How many bits does a source need?", () => import("./entropy")),
      lab("mutual-information", "Mutual information", "What does Y say about X?", () => import("./mutual-information")),
      lab("feature-selection", "Feature selection", "Which features predict the class?", () => import("./feature-selection")),
      lab("fragments", "Informative fragments", "Can good features make a linear classifier enough?", () => import("./fragments")),
    ],
  },
  {
    title: "High dimensions",
    blurb: "See why space gets strange, and find the few directions that matter.",
    labs: [
      lab("curse", "The curse", "Why is intuition wrong in many dimensions?", () => import("./curse")),
      lab("pca", "Principal components", "Which directions keep the data?", () => import("./pca")),
      lab("svd", "Singular values", "What is the best rank-k picture of a matrix?", () => import("./svd")),
      lab("lsi", "Latent semantics", "How can a search find what shares no word with the query?", () => import("./lsi")),
    ],
  },
  {
    title: "Support vector machines",
    blurb: "Draw the widest street between classes, then bend it with a kernel.",
    labs: [
      lab("svm", "SVM playground", "Where does a support vector machine draw the line?", () => import("./svm")),
      lab("margin", "The margin", "Why the widest street?", () => import("./margin")),
      lab("loss", "Loss functions", "What should a mistake cost?", () => import("./loss")),
      lab("smo", "The solver", "How are the alphas found?", () => import("./smo")),
      lab("kernels", "Kernels", "How can you lift points without lifting them?", () => import("./kernels")),
      lab("landmarks", "Landmarks", "What if similarity were a feature?", () => import("./landmarks")),
      lab("multiclass", "Several classes", "What if there are more than two classes?", () => import("./multiclass")),
    ],
  },
  {
    title: "Your own data",
    blurb: "Take a table from file to tested model. Nothing leaves the browser.",
    labs: [
      lab("workbench", "Workbench", "How well can an SVM predict your own data?", () => import("./workbench")),
    ],
  },
];

export const labs: Entry[] = chapters.flatMap((chapter) => chapter.labs);

export const findLab = (id: string | null): Entry | undefined => labs.find((entry) => entry.id === id);

export function requireLab(id: string | null): Entry {
  const entry = findLab(id);
  if (entry) return entry;
  throw new Error(`There is no lab "${id ?? ""}". The labs are: ${labs.map((lab) => lab.id).join(", ")}.`);
}
