"""Things to look at: flat paintings that stand in a scene, or infinitely far away."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sphl_core.arrays import Floats
from sphl_core.checks import Vector
from sphl_core.geometry.axes import cross, unit

Light = NDArray[np.float32]  # linear red, green, blue and perhaps opacity, then rows from the bottom, columns
Places = NDArray[np.complexfloating]  # right + i·up


@lru_cache(maxsize=64)
def view_axes(looking: Vector, up: Vector) -> Floats:
    """The rows ahead, right and up, for someone who looks along a direction."""
    right = unit(cross(looking, up))
    return np.array([unit(looking), right, cross(right, unit(looking))])


@dataclass(frozen=True, eq=False)
class Painting:
    """Light, already multiplied by its opacity. It goes on beyond each edge as it is at that edge."""

    light: Light

    @cached_property
    def clear_edges(self) -> tuple[bool, ...]:
        """Left, right, bottom and top."""
        opacity = self.light[3]
        return tuple(not edge.any() for edge in (opacity[:, 0], opacity[:, -1], opacity[0], opacity[-1]))

    @cached_property
    def opaque(self) -> bool:
        return bool(self.light[3].min() > 0.999)

    @cached_property
    def _levels(self) -> list[Light]:
        """Ever coarser copies, each within a border of one pixel."""
        levels = [np.pad(self.light, ((0, 0), (1, 1), (1, 1)), "edge")]
        while not (levels[-1].shape[1] % 2 or levels[-1].shape[2] % 2):
            light = np.pad(levels[-1], ((0, 0), (1, 1), (1, 1)), "edge")  # so the border mixes with nothing
            light = light[:, ::2] + light[:, 1::2]
            levels.append((light[:, :, ::2] + light[:, :, 1::2]) / 4)
        return levels

    def at(
        self,
        right: NDArray[Any],
        above: NDArray[Any],
        grain: float,
        channels: slice = slice(4),
        smooth: bool = True,
    ) -> Light:
        """Its light, averaged over about `grain`. All are in its own heights, and places from its middle."""
        coarse = math.log2(max(grain * self.light.shape[1], 1e-9)) + (0.25 if smooth else 0.6)
        level = self._levels[min(max(int(coarse), 0), len(self._levels) - 1)][channels]
        _, rows, columns = level.shape
        flat, shift = level.reshape(len(level), -1), 0.5 if smooth else 0
        x = np.minimum(np.maximum(right * (rows - 2) + (columns / 2 - shift), 0), columns - 0.501 - shift)
        y = np.minimum(np.maximum(above * (rows - 2) + (rows / 2 - shift), 0), rows - 0.501 - shift)
        column, row = x.astype(np.intp), y.astype(np.intp)
        index = row * columns + column
        if not smooth:
            return np.asarray(flat.take(index, 1))
        across, up = (x - column).astype(np.float32), (y - row).astype(np.float32)
        low, high = (
            flat.take(each, 1) * (1 - across) + flat.take(each + 1, 1) * across
            for each in (index, index + columns)
        )
        light: Light = low + (high - low) * up
        return light


@dataclass(frozen=True)
class Card:
    """A painting `height` tall, with its middle at `position`. It reads rightly to one `looking` that way.

    A `distant` card is infinitely far away: its height and its position across the view are tangents.
    """

    painting: Painting
    position: Vector
    height: float
    looking: Vector = (-1.0, 0.0, 0.0)
    up: Vector = (0.0, 1.0, 0.0)
    distant: bool = False


def meetings(cards: Sequence[Card], start: Floats, direction: Floats) -> tuple[Places, Floats]:
    """Where lines (N, 3) meet each card's plane, in heights from its middle, and how far along each line.

    Both are shaped (cards, N). A miss has a negative distance.
    """
    axes = np.array([view_axes(card.looking, card.up) for card in cards])
    middle = axes @ np.array([card.position for card in cards], float)[:, :, None]
    height, distant = np.array([(card.height, card.distant) for card in cards]).T[:, :, None]
    heading, offset = axes @ direction.T, (axes @ start.T) * (1 - distant[:, None]) - middle
    run = np.where(distant, 1, -offset[:, 0]) / np.where(abs(heading[:, 0]) < 1e-12, -1e-12, heading[:, 0])
    across = (offset[:, 1:] + run[:, None] * heading[:, 1:]) / height[:, None]
    return across[:, 0] + 1j * across[:, 1], np.where(distant * run > 0, np.inf, run)


def seen_along(cards: Sequence[Card], start: ArrayLike, direction: ArrayLike, grain: float = 1e-3) -> Light:
    """The light (3, ...) at the end of straight lines of sight (..., 3). The farthest card comes first.

    `grain` is the angle between neighboring lines, in radians: finer detail is averaged.
    """
    origin, heading = np.broadcast_arrays(np.asarray(start, float), np.asarray(direction, float))
    total = np.zeros((3, heading.size // 3), np.float32)
    for card in cards:
        (places,), (run,) = meetings([card], origin.reshape(-1, 3), heading.reshape(-1, 3))
        if (hit := run > 0).any():
            away = 1.0 if card.distant else float(run[hit].min())
            light = card.painting.at(places.real, places.imag, grain * away / card.height) * hit
            total = total * (1 - light[3]) + light[:3]
    return total.reshape(3, *heading.shape[:-1])
