"""Traced rays where they cross a plane or land on an element."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sphl_core import checks
from sphl_core.arrays import Bools, Floats, Ints
from sphl_core.checks import Vector
from sphl_core.geometry.axes import Axes
from sphl_core.light.polarization import Field
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tree import Fate, RayTree

_TOUCHING = 1e-9  # mm; a point this close to a plane lies in it


@dataclass(frozen=True, eq=False)
class Crossings:
    """Rays at a plane, one for each `row` of the tree. Select among them with a mask: `hits[hits.y > 0]`.

    `y` and `z` run along the plane's height and width. Phase space is (`y`, `u`), and (`z`, `v`) in 3D.
    """

    tree: RayTree
    frame: Axes  # of the plane, with x across it
    row: Ints
    distance: Floats  # from the start of each segment

    def __len__(self) -> int:
        return len(self.row)

    def __getitem__(self, which: slice | Ints | Bools) -> Crossings:
        return Crossings(self.tree, self.frame, self.row[which], self.distance[which])

    @cached_property
    def direction(self) -> Floats:
        return self.tree.direction[self.row]

    @cached_property
    def point(self) -> Floats:
        return self.tree.start[self.row] + self.distance[:, None] * self.direction

    @cached_property
    def y(self) -> Floats:
        return _along(self.point - self.frame.origin, self.frame.y)

    @cached_property
    def z(self) -> Floats:
        return _along(self.point - self.frame.origin, self.frame.z)

    @cached_property
    def u(self) -> Floats:
        """n·sin θ along the height."""
        return self.index * _along(self.direction, self.frame.y)

    @cached_property
    def v(self) -> Floats:
        """n·sin θ along the width."""
        return self.index * _along(self.direction, self.frame.z)

    @cached_property
    def power(self) -> Floats:
        return self.tree.power[self.row] * self.tree.fading(self.row, self.distance)

    @property
    def field(self) -> Field:
        return self.tree.field[self.row] * np.sqrt(self.tree.fading(self.row, self.distance))[:, None]

    @property
    def index(self) -> Floats:
        return self.tree.index[self.row]

    @property
    def optical_path(self) -> Floats:
        return self.tree.optical_path[self.row] + self.index * self.distance

    @property
    def wavelength(self) -> Floats:
        return self.tree.rays.wavelength[self.tree.root[self.row]]

    @property
    def source(self) -> Ints:
        return self.tree.rays.source[self.tree.root[self.row]]

    @property
    def number(self) -> Ints:
        """Which ray, as it was given, each one descends from. Unpolarized twins share it."""
        return self.tree.rays.number[self.tree.root[self.row]]


def crossings(tree: RayTree, position: float | Vector, axis: Vector = (1.0, 0.0, 0.0)) -> Crossings:
    """The rays that pass an endless plane, going the way of its `axis`. A number is a position on the x axis.

    A plane that lies on a surface sees the light that leaves the surface or is absorbed there.
    """
    place = (position, 0.0) if np.ndim(position) == 0 else position
    frame = Axes.at(checks.point("position", place), checks.direction("axis", axis))
    normal = np.array(frame.x)
    climb = tree.direction @ normal
    behind = float(normal @ frame.origin) - tree.start @ normal
    row = np.flatnonzero((climb > 0) & (behind >= -_TOUCHING))
    climb, behind = climb[row], behind[row]
    margin = np.where(tree.fate[row] == Fate.ABSORBED, -_TOUCHING, _TOUCHING)
    passing = tree.length[row] * climb > behind + margin
    return Crossings(tree, frame, row[passing], behind[passing] / climb[passing])


def received(tree: RayTree, scene: Scene, element: int) -> Crossings:
    """The rays that reach a screen or another element, from either side, in the element's own frame."""
    element = checks.whole("element", element, 0, len(scene.elements) - 1)
    row = np.flatnonzero(tree.meets(element))
    return Crossings(tree, getattr(scene.elements[element], "frame", Axes()), row, tree.length[row])


def _along(vectors: Floats, axis: Vector) -> Floats:
    component: Floats = vectors @ np.array(axis)
    return component
