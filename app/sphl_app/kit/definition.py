"""A figure: its controls, the layout of its views, and the pure function from one to the other."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import Any, Generic, TypeVar

from sphl_app.kit.controls import Controls
from sphl_app.kit.frame import Frame
from sphl_app.kit.kinds import Control

C = TypeVar("C", bound=Controls)
Values = dict[str, Any]


class Quality(Enum):
    DRAFT = "draft"  # while something is dragged: an image or a random sample may be coarser
    FINE = "fine"


@dataclass(frozen=True)
class Gesture:
    """Where a handle was dragged or a view was pressed, in the view's units."""

    x: float
    y: float
    detail: Mapping[str, Any] = field(default_factory=dict)  # unchecked data from the figure's own script


@dataclass(frozen=True)
class Layout:
    """A grid of views, written as in CSS: one string a row, one name a cell."""

    areas: Sequence[str] = ("scene",)
    columns: Sequence[float] = (1,)
    rows: Sequence[float] = (1,)
    aspect: float = 2.2  # width over height of the whole grid, in a chapter

    @cached_property
    def cells(self) -> dict[str, tuple[int, int, int, int]]:
        """Each view's first column, first row, and the column and row after its last."""
        cells: dict[str, tuple[int, int, int, int]] = {}
        for row, line in enumerate(self.areas):
            for column, name in enumerate(line.split()):
                cells[name] = (*cells.get(name, (column, row))[:2], column + 1, row + 1)
        return cells


@dataclass(frozen=True)
class Figure(Generic[C]):
    name: str
    title: str
    caption: str  # one sentence: what to do, and what to watch
    controls: type[C]
    draw: Callable[[C, Quality], Frame]
    layout: Layout = field(default_factory=Layout)
    # Each returns new values for some controls, which are then rounded and held within their ranges.
    gestures: Mapping[str, Callable[[C, Gesture], Mapping[str, object]]] = field(default_factory=dict)
    script: str = ""  # a module whose `extend(figure)` adds interface of the figure's own

    @cached_property
    def kinds(self) -> dict[str, Control]:
        declared = self.controls.param.objects(instance=False)
        return {name: (each.metadata or {})["control"] for name, each in declared.items() if name != "name"}

    @cached_property
    def defaults(self) -> Values:
        return {name: self.controls.param[name].default for name in self.kinds}

    def frame(self, values: Values, quality: Quality = Quality.FINE) -> Frame:
        # Setting parameters is a good part of a quick frame, so those at their defaults are left alone.
        given = {name: value for name, value in values.items() if value != self.defaults.get(name)}
        return self.draw(self.controls(**given), quality)
