"""The columns of a ray tree while it grows."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

_VECTORS = ("start", "direction", "field")
_TYPES: dict[str, type] = {
    **dict.fromkeys((*_VECTORS, "power", "length", "index", "optical_path"), np.float64),
    **dict.fromkeys(("parent", "root"), np.int32),
    **dict.fromkeys(("meetings", "reflections", "branch", "face"), np.int16),
    **dict.fromkeys(("event", "fate"), np.int8),
}
_SELDOM = ("absorbed", "decay")  # 0 unless given, so that clear glass takes no memory for them


class Rows:
    """Columns with spare room, so that a large tree is written once and never held twice."""

    def __init__(self, room: int) -> None:
        self._count, self._room = 0, room
        self._seldom: list[tuple[str, int, NDArray[Any]]] = []
        self._columns: dict[str, NDArray[Any]] = {
            name: np.empty((3, room) if name in _VECTORS else room, kind) for name, kind in _TYPES.items()
        }

    def __len__(self) -> int:
        return self._count

    def reserve(self, room: int) -> None:
        if room > self._room:
            self._room = room
            for name, column in self._columns.items():
                self._move(name, column.dtype)

    def add(self, count: int, values: Mapping[str, Any]) -> None:
        end = self._count + count
        if end > self._room:
            self.reserve(max(end, self._room * (4 if end < 100_000 else 2)))
        if values["field"].dtype.kind == "c" and self._columns["field"].dtype.kind != "c":
            self._move("field", values["field"].dtype)
        place = (..., slice(self._count, end))
        for name, column in self._columns.items():
            column[place] = values[name]
        self._seldom += [(name, self._count, values[name]) for name in _SELDOM if name in values]
        self._count = end

    def truncate(self, count: int) -> None:
        self._count, self._seldom = count, [each for each in self._seldom if each[1] < count]

    def columns(self) -> dict[str, Any]:
        """The filled rows, with vectors shaped (rows, 3)."""
        columns = {name: column[..., : self._count].T for name, column in self._columns.items()}
        columns |= {name: np.zeros(self._count) for name in _SELDOM}
        for name, first, values in self._seldom:
            columns[name][first : first + len(values)] = values
        return columns

    def _move(self, name: str, kind: np.dtype[Any]) -> None:
        old = self._columns[name]
        self._columns[name] = np.empty((*old.shape[:-1], self._room), kind)
        self._columns[name][..., : self._count] = old[..., : self._count]
