"""Prints MED's weighted matrix, and the seconds that SciPy's svds takes for its 100 leading triplets."""

import json
import re
import sys
import timeit
from pathlib import Path

from scipy.sparse.linalg import svds
from sklearn.feature_extraction.text import TfidfVectorizer

abstracts = re.split(r"\.I \d+\s+\.W", Path(sys.argv[1]).read_text())[1:]
a = TfidfVectorizer(stop_words="english", sublinear_tf=True).fit_transform(abstracts).sorted_indices()
rows, cols = a.shape
matrix = dict(rows=rows, cols=cols, offsets=a.indptr.tolist(), indices=a.indices.tolist(), values=a.data.tolist())
times = timeit.repeat(lambda: svds(a, k=100), number=1, repeat=11)
print(json.dumps(dict(matrix=matrix, times=times, last=svds(a, k=100)[1].min())))
