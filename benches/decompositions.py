"""Times NumPy's SVD, or scikit-learn's fastest PCA with 50 components, on a file of doubles with so many columns."""

import json
import sys
import timeit

import numpy as np
from sklearn.decomposition import PCA

work, path, cols = sys.argv[1:]
x = np.fromfile(path).reshape(-1, int(cols))


def fit(solver: str) -> PCA:
    return PCA(50, svd_solver=solver).fit(x)


if work == "svd":
    times = timeit.repeat(lambda: np.linalg.svd(x, full_matrices=False), number=1, repeat=21)
    print(json.dumps(dict(times=times, last=np.linalg.svd(x)[1][-1])))
else:
    solvers = ["covariance_eigh", "randomized", "arpack", "full"]
    fastest = min(solvers, key=lambda solver: min(timeit.repeat(lambda: fit(solver), number=1, repeat=2)))
    times = timeit.repeat(lambda: fit(fastest), number=1, repeat=11)
    print(json.dumps(dict(times=times, solver=fastest, last=fit("covariance_eigh").explained_variance_[-1])))
