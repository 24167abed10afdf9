"""Data as a file that the labs read."""

import io
import json
import os
from collections import Counter
from pathlib import Path
from typing import Any, TypeAlias, TypedDict, TypeGuard

import numpy as np

#: A DataFrame, an array, a tuple (X, y), or the path of a file.
Data: TypeAlias = object

_MOST_BYTES = 250_000_000

# A DataFrame knows its own layout, so the reader is left nothing to guess.
_LAYOUT = {
    "encoding": "utf-8",
    "separator": ",",
    "decimal": ".",
    "quotes": True,
    "comments": False,
    "skipRows": 0,
    "header": True,
    "headerRows": 1,
    "keepFooter": True,
    "missing": [],
}


class File(TypedDict):
    name: str
    bytes: bytes
    options: str | None


def as_file(data: Data, stem: str) -> File:
    if isinstance(data, str | os.PathLike):
        path = Path(data)
        _check_size(path.stat().st_size, stem)
        return File(name=path.name, bytes=path.read_bytes(), options=None)
    if isinstance(data, tuple) and len(data) == 2 and hasattr(data[0], "columns"):
        _check_shapes([np.shape(part) for part in data], stem)
    table = _with_classes(*data) if _is_frame_and_classes(data) else _in_pandas(data)
    file = _from_pandas(table, stem) if hasattr(table, "to_csv") else _from_arrays(table, stem)
    _check_size(len(file["bytes"]), stem)
    return file


def class_column(data: tuple[Any, ...]) -> str:
    """What the y of (X, y) is called in its file."""
    name = getattr(data[1], "name", None) if _is_frame_and_classes(data) else None
    return "y" if name is None else _column_name(name)


def _in_pandas(data: object) -> object:
    return data.to_pandas() if hasattr(data, "to_pandas") else data


def _is_frame_and_classes(data: object) -> TypeGuard[tuple[Any, Any]]:
    return (
        isinstance(data, tuple)
        and len(data) == 2
        and hasattr(data[0], "columns")
        and np.shape(data[1]) == (len(data[0]),)
    )


def _with_classes(rows: object, classes: object) -> object:
    """By place, as scikit-learn pairs them, whatever their indexes say."""
    import pandas as pd

    frame = pd.DataFrame(_in_pandas(rows), copy=True)
    labels = pd.Series(_in_pandas(classes)).array
    frame.insert(frame.shape[1], class_column((rows, classes)), labels, allow_duplicates=True)
    return frame


def as_points(data: Data) -> dict[str, object]:
    """As the settings of a lab whose points are typed."""
    rows = np.column_stack(data) if isinstance(data, tuple) else np.asarray(data)
    try:
        points = rows.astype(float)
    except (TypeError, ValueError):
        raise TypeError(
            "This lab opens no files. Give it a DataFrame or an array of numbers alone."
        ) from None
    if np.isnan(points).any():
        raise ValueError("data has missing values, which this lab cannot draw. Drop those rows first.")
    names = [_column_name(column) for column in getattr(data, "columns", [])][:2]
    # A frame that reaches nowhere fits itself to the points.
    return {"points": points, "frame": "0,0;0,0", "axis_names": "\n".join(names) or None}


def _check_shapes(shapes: list[tuple[int, ...]], stem: str) -> None:
    if len(shapes) != 2 or shapes[0][:1] != shapes[1][:1]:
        listed = ", ".join(map(str, shapes))
        raise ValueError(
            f"A tuple must be (X, y), with a label for each row. {stem} has the shapes {listed}."
        )


def column_names(file: File) -> list[str] | None:
    """Known only of a DataFrame."""
    return list(json.loads(file["options"])["kinds"]) if file["options"] else None


def _check_size(size: int, stem: str) -> None:
    if size > _MOST_BYTES:
        raise ValueError(f"{stem} takes {size / 1e6:.0f} MB; the limit is {_MOST_BYTES / 1e6:.0f} MB.")


def _from_pandas(table: object, stem: str) -> File:
    import pandas as pd

    frame = pd.DataFrame(table)
    if frame.empty:
        raise ValueError(f"{stem} has no cells.")
    index = frame.index
    has_labels = any(index.names) or index.dtype.kind not in "iu"
    # Any other index is left out, as scikit-learn leaves it: as a feature it could give the class away.
    has_row_names = has_labels and index.is_unique and index.nlevels == 1
    names = [_column_name(column) for column in frame.columns]
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise ValueError(f"{stem} has more than one column called {repeated[0]!r}.")
    kinds = ["number" if dtype.kind in "iuf" else "category" for dtype in frame.infer_objects().dtypes]
    label = "index" if index.name is None else _column_name(index.name)
    text = frame.set_axis(names, axis="columns").to_csv(
        index=has_row_names, index_label="" if label in names else label
    )
    options = {**_LAYOUT, "rowNames": has_row_names, "kinds": dict(zip(names, kinds, strict=True))}
    return File(name=f"{stem}.csv", bytes=text.encode(), options=json.dumps(options))


def _column_name(column: object) -> str:
    parts = column if isinstance(column, tuple) else (column,)
    return " ".join(" ".join(map(str, parts)).split())


def _as_array(values: object, stem: str) -> np.ndarray[Any, Any]:
    array = np.asarray(values)
    if array.dtype == object and all(isinstance(cell, str) for cell in array.flat):
        array = array.astype(str)
    if array.ndim == 0 or array.dtype.kind not in "biufUSV":
        raise TypeError(
            f"{stem} must be a DataFrame, a path, or an array of real numbers or of text. "
            f"This {type(values).__name__} is none of them."
        )
    return array


def _from_arrays(data: object, stem: str) -> File:
    file = io.BytesIO()
    if not isinstance(data, tuple):
        np.save(file, _as_array(data, stem))
        return File(name=f"{stem}.npy", bytes=file.getvalue(), options=None)
    arrays = [_as_array(part, stem) for part in data]
    _check_shapes([array.shape for array in arrays], stem)
    np.savez(file, X=arrays[0], y=arrays[1])
    return File(name=f"{stem}.npz", bytes=file.getvalue(), options=None)
