// The data sets that ship with the labs. Their credits are in docs/data.md and on each page that shows them.
import type { Shipped } from "./lab";

export const shippedData: Record<string, Shipped> = {
  iris: () => import("packed:../../data/iris.csv"),
  wine: () => import("packed:../../data/wine.csv"),
  "breast-cancer": () => import("packed:../../data/breast-cancer.csv"),
  digits: () => import("packed:../../data/digits.csv"),
  penguins: () => import("packed:../../data/penguins.csv"),
  fashion: () => import("packed:../../data/fashion.pgm"),
};
