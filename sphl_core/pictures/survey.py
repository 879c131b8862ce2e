"""Tracing a picture's rays, and finding where they meet a card."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from sphl_core.arrays import Floats
from sphl_core.elements.eye import Eye
from sphl_core.light.materials import D_LINE
from sphl_core.light.rays import Rays
from sphl_core.pictures.cards import Card, Places, meetings
from sphl_core.pictures.viewers import Viewer
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tracer import trace
from sphl_core.tracing.tree import RayTree

PRIMARIES = (620.0, 550.0, 460.0)  # nm: the light that stands for red, green and blue


@dataclass(frozen=True)
class Detail:
    """How finely a picture is made."""

    columns: int = 480
    rows: int = 360
    grid: int = 13  # points along each side, whose rays say what is seen there and how brightly
    few: int = 12  # rays from each of those
    zones: int = 1  # points along each side whose blur is traced; 1 takes the middle's for all
    many: int = 48  # rays from each of those
    colors: bool = False  # whether red, green and blue are traced apart
    smooth: bool = True  # whether paintings are read between their pixels, and spots have their true shape

    @property
    def top(self) -> float:
        """The picture runs from −1 to 1 across, and from −top to top."""
        return self.rows / self.columns

    def points(self, side: int) -> Places:
        line = np.linspace(-1, 1, side) if side > 1 else np.zeros(1)
        return (line + 1j * self.top * line[:, None]).ravel()


@cache
def sunflower(count: int) -> Places:
    """Points that share the unit disk evenly, in opposite pairs so that their middle is its own."""
    if count == 1:
        return np.zeros(1, complex)
    turn = np.arange(count // 2) + 0.5
    half = np.sqrt(turn / len(turn)) * np.exp(0.5j * np.pi * (5**0.5 - 1) * turn)
    return np.concatenate([half, -half])


class Met(NamedTuple):
    """Where rays meet cards and the light that each brings, shaped (cards, colors, points, rays)."""

    places: Places
    light: Floats


@dataclass(frozen=True, eq=False)
class Survey:
    """The rays of a picture. By reciprocity, light comes the same way back and loses the same share."""

    tree: RayTree
    detail: Detail

    def on(self, cards: Sequence[Card]) -> tuple[Met, Met]:
        """For the grid and for the zones. Light that gets there past some of the elements is left out."""
        tree, detail = self.tree, self.detail
        places, run = meetings(cards, tree.start, tree.direction)
        met = np.where((run >= 0) & (run <= tree.length), tree.meetings.astype(np.intp), -1)
        card, row = np.nonzero(met == met.max(1, initial=0, keepdims=True))
        where, light = (np.zeros((len(cards), len(tree.rays)), kind) for kind in (complex, float))
        ray = tree.root[row]
        where[card, ray], light[card, ray] = places[card, row], tree.power[row]
        lead, split = (len(cards), 3 if detail.colors else 1), detail.grid**2 * detail.few
        both = where.reshape(*lead, -1), light.reshape(*lead, -1)
        return (
            Met._make(each[..., :split].reshape(*lead, -1, detail.few) for each in both),
            Met._make(each[..., split:].reshape(*lead, -1, detail.many) for each in both),
        )


@cache
def _samples(detail: Detail) -> tuple[Places, Places, Floats]:
    """Each ray's place in the picture, its place in the pupil, and its wavelength."""
    sets = (detail.grid, detail.few), (detail.zones, detail.many)
    places = np.concatenate([np.repeat(detail.points(side), count) for side, count in sets])
    pupil = np.concatenate([np.tile(sunflower(count), side**2) for side, count in sets])
    colors = PRIMARIES if detail.colors else (D_LINE,)
    return np.tile(places, len(colors)), np.tile(pupil, len(colors)), np.repeat(colors, len(places))


@lru_cache(maxsize=8)
def sight_rays(viewer: Viewer, detail: Detail) -> Rays:
    """They start a nanometer ahead, so that the viewer's own screen does not stop them."""
    places, pupil, wavelength = _samples(detail)
    start, direction, weight = viewer.rays(places, pupil)
    return Rays.of(
        start + 1e-6 * direction / np.linalg.norm(direction, axis=1)[:, None],
        direction,
        wavelength,
        jones=(1, 1),
        power=weight,
    )


def survey(scene: Scene, viewer: Viewer, detail: Detail) -> Survey:
    """The viewer's own screen or eye is taken out of the scene, and so are the sources."""
    own = getattr(viewer, "screen", None)
    elements = [each for each in scene.elements if each != own and not isinstance(each, Eye)]
    return _survey(replace(scene, elements=elements, sources=(), min_power=0), viewer, detail)


@lru_cache(maxsize=4)
def _survey(scene: Scene, viewer: Viewer, detail: Detail) -> Survey:
    return Survey(trace(scene, sight_rays(viewer, detail), ghosts=False), detail)
