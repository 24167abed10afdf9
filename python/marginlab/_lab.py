"""A lab in a cell."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import traitlets

from ._data import Data, File, as_file, as_points, class_column, column_names
from ._settings import Settings, as_text, from_text
from ._static import KINDS, LABS
from ._widget import Theme, Widget

# What the labs call the column of classes.
_TARGET_SETTINGS = ("target", "class_column")
_CLASS_SETTINGS = (*_TARGET_SETTINGS, "colour_by")


class Lab(Widget):
    """A lab whose `settings` and `result` follow the hand. `show` makes one."""

    #: Those that differ from the lab's defaults. Assigning replaces them all.
    settings: "traitlets.Dict[str, Any]" = traitlets.Dict()

    def __init__(
        self, lab: str, files: Mapping[str, File], settings: Mapping[str, object], hide: str, theme: Theme
    ) -> None:
        self._lab = lab
        self._columns = column_names(files["data"]) if "data" in files else None
        attributes = {"lab": lab, "hide": hide, "autosave": "off", "loading": "eager"}
        super().__init__("margin-lab", attributes, files, self._as_text(settings), theme)

    def _as_text(self, settings: Mapping[str, object]) -> dict[str, str]:
        """The page would fall back on a column of its own choice, which code does not notice."""
        texts = as_text(self._lab, settings)
        is_own = texts.get("data", "own") == "own"
        for name in _TARGET_SETTINGS:
            column = texts.get(name.replace("_", "-"))
            if column and self._columns and is_own and column not in self._columns:
                raise ValueError(f"data has no column {column!r}. It has: {', '.join(self._columns[:50])}.")
        return texts

    def set(self, **settings: object) -> None:
        """Changes these settings and keeps the others. None puts one back to its default."""
        self.settings = {**self.settings, **settings}

    def _take(self, state: Mapping[str, str]) -> None:
        self._taken = from_text(self._lab, state)
        self.settings = self._taken

    @traitlets.validate("settings")
    def _assign(self, proposal: Mapping[str, Any]) -> Settings:
        if proposal["value"] != self._taken:
            self._request(self._as_text(proposal["value"]))
        return self._taken

    def __repr__(self) -> str:
        return f"<Marginlab's {self._lab} lab, which needs a notebook with a running kernel>"


def show(
    lab: str,
    /,
    data: Data = None,
    *,
    test: Data = None,
    hide: str | Iterable[str] = (),
    theme: Theme = "auto",
    **settings: object,
) -> Lab:
    """Returns a lab, which appears when it ends a cell or is given to `display`.

    Args:
        lab: One of `LABS`.
        data: A DataFrame, an array, a tuple (X, y), or the path of a file.
        test: Test rows, for a lab that takes them.
        hide: Names of settings, figures and parts to leave out.
        theme: "auto" follows the notebook.
        settings: The lab's own, with an underscore for each hyphen.
    """
    if lab not in LABS:
        raise ValueError(f"There is no lab {lab!r}. The labs are: {', '.join(LABS)}.")
    # Some labs choose among their shipped tables by a setting of this name.
    if "data" in KINDS[lab] and isinstance(data, str) and not Path(data).suffix and not Path(data).exists():
        settings["data"], data = data, None
    class_settings = [name for name in _CLASS_SETTINGS if name.replace("_", "-") in KINDS[lab]]
    # A lab on the plane that has no column to choose opens no files.
    if data is not None and "points" in KINDS[lab] and not class_settings:
        settings, data = as_points(data) | settings, None
    if isinstance(data, tuple):
        settings = dict.fromkeys(class_settings, class_column(data)) | settings
    given = {"data": data, "test": test}
    files = {name: as_file(value, name) for name, value in given.items() if value is not None}
    hidden = hide if isinstance(hide, str) else " ".join(hide)
    return Lab(lab, files, settings, hidden.replace("_", "-"), theme)
