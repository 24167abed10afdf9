"""Prints the median seconds that a Gaussian SVC takes to fit rows in memory, and its support vectors."""

import importlib
import json
import statistics
import sys
import time

from sklearn.datasets import load_svmlight_file

package, path, c, gamma = sys.argv[1:]
sparse, y = load_svmlight_file(path)
x = sparse.toarray()
threads = {"n_jobs": 1} if package == "sklearnex" else {}
model = importlib.import_module(f"{package}.svm").SVC(
    C=float(c), gamma=float(gamma), cache_size=100, **threads
)

times: list[float] = []
while not times or (len(times) < 41 and sum(times) < 3):
    start = time.perf_counter()
    model.fit(x, y)
    times.append(time.perf_counter() - start)
print(
    json.dumps(
        {"seconds": statistics.median(times), "supportCount": len(model.support_)}
    )
)
