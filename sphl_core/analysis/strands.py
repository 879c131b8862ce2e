"""The tubes of a traced wavefront that came by one route, followed back toward the source."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from sphl_core.analysis.fronts import Front
from sphl_core.analysis.masks import Stop
from sphl_core.analysis.wavefronts import places
from sphl_core.arrays import Bools, Floats, Ints


class Passage(NamedTuple):
    """Where a strand's rays cross the plane of a stop."""

    stop: Stop
    back: int  # segments before the last
    points: Floats  # (tubes, corners, 2)
    optical_path: float


@dataclass(eq=False)
class Strand:
    """The tubes of one polarized part that came by one route. Arrays are shaped (tubes, corners, ...)."""

    pieces: list[tuple[Front, Bools]]
    wavelength: float  # mm

    def __post_init__(self) -> None:
        self.place = self.gather(lambda front: places(front.mesh, front.hits)[0])
        self.slope = self.gather(lambda front: places(front.mesh, front.hits)[1])
        self.power = np.concatenate([front.power[mine] for front, mine in self.pieces])
        front, mine = self.pieces[0]
        self.tree, self.history = front.hits.tree, front.hits.tree.history(int(front.rows[mine][0, 0]))[::-1]

    def gather(self, of_rays: Callable[[Front], Any]) -> Any:
        return np.concatenate([of_rays(front)[front.cells.ends[mine]] for front, mine in self.pieces])

    def earlier(self, name: str, back: int) -> Any:
        """A column of the tree, so many segments before the last."""
        return np.concatenate(
            [getattr(front.hits.tree, name)[rows_before(front, mine, back)] for front, mine in self.pieces]
        )

    def split(self, corners: Floats) -> Iterator[tuple[Front, Bools, Floats]]:
        bounds = np.cumsum([mine.sum() for _, mine in self.pieces])[:-1]
        for (front, mine), part in zip(self.pieces, np.split(corners, bounds), strict=True):
            yield front, mine, part

    def folded(self, corners: Floats, weights: Floats) -> float:
        """The share of the weights on the lesser side of a fold, in these coordinates."""
        signs = np.concatenate([front.handedness(part, mine) for front, mine, part in self.split(corners)])
        return float(1 - abs(signs @ weights) / (weights.sum() or 1)) / 2

    def passages(self, stops: list[Stop]) -> Iterator[Passage]:
        for back in range(len(self.history) if stops else 0):
            start, direction = self.earlier("start", back), self.earlier("direction", back)
            length = self.earlier("length", back) if back else self.gather(lambda front: front.hits.distance)
            for stop in stops:
                normal, *across = np.array(stop.frame[1:])
                climb = direction @ normal
                distance = (stop.position - start) @ normal / np.where(abs(climb) > 1e-9, climb, np.nan)
                crossing = (distance > 1e-9) & (distance <= length + 1e-9)
                if crossing.mean() > 0.5:
                    points = start + np.nan_to_num(distance)[..., None] * direction - stop.position
                    path = (self.earlier("optical_path", back) + distance)[crossing].min()
                    yield Passage(stop, back, points @ np.transpose(across), float(path))


def rows_before(front: Front, mine: Bools, back: int) -> Ints:
    rows = front.rows[mine]
    for _ in range(back):
        rows = front.hits.tree.parent[rows].astype(np.intp)
    return rows
