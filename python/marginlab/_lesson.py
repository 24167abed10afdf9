"""A lesson in a cell."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import traitlets

from ._data import Data, File, as_file
from ._static import LESSONS
from ._widget import Theme, Widget


class Lesson(Widget):
    """A lesson whose `step`, `score` and `result` follow the reader. `lesson` makes one."""

    #: From 1. It can be assigned.
    step = traitlets.Int(1, min=1)
    #: The points earned, and the points possible.
    score = traitlets.Tuple((0.0, 0.0), read_only=True)

    def __init__(
        self, attributes: Mapping[str, str], files: Mapping[str, File], step: int | None, theme: Theme
    ) -> None:
        super().__init__(
            "margin-lesson", attributes, files, {} if step is None else {"step": str(step)}, theme
        )

    def _take(self, state: Mapping[str, str]) -> None:
        self._taken = int(state.get("step", 1))
        self.step = self._taken
        if "earned" in state:
            self.set_trait("score", (float(state["earned"]), float(state["possible"])))

    @traitlets.validate("step")
    def _assign(self, proposal: Mapping[str, Any]) -> int:
        if proposal["value"] != self._taken:
            self._request({"step": str(proposal["value"])})
        return self._taken

    def __repr__(self) -> str:
        return "<A Marginlab lesson, which needs a notebook with a running kernel>"


def lesson(
    source: str | os.PathLike[str],
    /,
    data: Mapping[str, Data] | None = None,
    *,
    step: int | None = None,
    seed: int | None = None,
    theme: Theme = "auto",
) -> Lesson:
    """Returns a lesson, which appears when it ends a cell or is given to `display`.

    Args:
        source: One of `LESSONS`, or the path of a lesson of your own.
        data: What the lesson's `src` attributes name, by those names.
        step: Where it opens. By default, where this browser left it.
        seed: Fixes the numbers that vary from reader to reader.
        theme: "auto" follows the notebook.
    """
    if source in LESSONS:
        attributes = {"lesson": str(source)}
    elif Path(source).is_file():
        attributes = {"text": Path(source).read_text(encoding="utf-8-sig")}
    else:
        raise ValueError(
            f"There is no lesson or file {str(source)!r}. The lessons are: {', '.join(LESSONS)}."
        )
    if seed is not None:
        attributes["seed"] = str(seed)
    files = {name: as_file(value, Path(name).stem) for name, value in (data or {}).items()}
    return Lesson(attributes, files, step, theme)
