"""Writes data/ again from the packages that docs/data.md credits.

Needs scikit-learn, npm, and Debian's dataset-fashion-mnist (or the folder of its files as an argument).
"""

import csv
import gzip
import json
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import numpy as np
from sklearn import datasets

DATA = Path(__file__).resolve().parent.parent / "data"
VEGA_DATASETS = "vega-datasets@3.3.1"
IMAGES_PER_CLASS = 60
SIDE = 28


def write_csv(name, header, rows):
    with open(DATA / name, "w", newline="", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows])


def write_bunch(name, bunch, target, class_names=None):
    classes = class_names or bunch.target_names
    rows = ([*(f"{value:.10g}" for value in row), classes[code]] for row, code in zip(bunch.data, bunch.target))
    write_csv(name, [*(feature.replace("_", " ") for feature in bunch.feature_names), target], rows)


def write_penguins():
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["npm", "pack", "--silent", VEGA_DATASETS], cwd=folder, check=True)
        with tarfile.open(next(Path(folder).glob("*.tgz"))) as package:
            birds = json.load(package.extractfile("package/data/penguins.json"))
    columns = [name for name in birds[0] if name != "Species"] + ["Species"]
    for bird in birds:
        # One bird's unknown sex is written as a full stop.
        bird["Sex"] = {"MALE": "male", "FEMALE": "female"}.get(bird["Sex"])
    write_csv("penguins.csv", [name.lower() for name in columns], ([bird[name] for name in columns] for bird in birds))


def write_fashion(folder):
    def read(name, header_bytes):
        return np.frombuffer(gzip.decompress((folder / name).read_bytes()), np.uint8, offset=header_bytes)

    images = read("t10k-images-idx3-ubyte.gz", 16).reshape(-1, SIDE, SIDE)
    labels = read("t10k-labels-idx1-ubyte.gz", 8)
    order = np.stack([np.flatnonzero(labels == label)[:IMAGES_PER_CLASS] for label in range(10)], axis=1).ravel()
    header = f"P5\n{SIDE} {SIDE * len(order)}\n255\n".encode()
    (DATA / "fashion.pgm").write_bytes(header + images[order].tobytes())


write_bunch("iris.csv", datasets.load_iris(), "species")
write_bunch("wine.csv", datasets.load_wine(), "cultivar", ["A", "B", "C"])
write_bunch("breast-cancer.csv", datasets.load_breast_cancer(), "diagnosis")
write_bunch("digits.csv", datasets.load_digits(), "digit")
write_penguins()
write_fashion(Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/datasets/fashion-mnist"))
