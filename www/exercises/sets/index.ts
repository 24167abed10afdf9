import type { ExerciseSet } from "../exercise";
import curse from "./curse";
import entropy from "./entropy";
import featureSelection from "./feature-selection";
import fragments from "./fragments";
import kernels from "./kernels";
import landmarks from "./landmarks";
import loss from "./loss";
import lsi from "./lsi";
import margin from "./margin";
import multiclass from "./multiclass";
import mutualInformation from "./mutual-information";
import pca from "./pca";
import smo from "./smo";
import svd from "./svd";
import svm from "./svm";

/** By the lab's id. */
export const sets: Record<string, ExerciseSet> = {
  entropy,
  "mutual-information": mutualInformation,
  "feature-selection": featureSelection,
  fragments,
  curse,
  pca,
  svd,
  lsi,
  svm,
  margin,
  loss,
  smo,
  kernels,
  landmarks,
  multiclass,
};
