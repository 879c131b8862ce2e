"""What rays turn into at the surfaces that they have reached. Each surface is asked once for a whole step."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sphl_core.arrays import Bools, Floats, Ints
from sphl_core.light.polarization import Field, power_of
from sphl_core.tracing.front import joined, taken
from sphl_core.tracing.medium import Medium
from sphl_core.tracing.surface import Arrival, Branch, Surface
from sphl_core.tracing.tree import Event

NOISE = 1e-28  # a share of the power this small is rounding, as of p light at Brewster's angle
_ROUNDING = 1e-14  # the share of the power that a lossless surface may seem to lose
_SPLIT, _ABSORBED = np.int8(Event.SPLIT), np.int8(Event.ABSORBED)


class Group(NamedTuple):
    """The rays at one surface, between one pair of media."""

    surface: Surface
    media: tuple[Medium | None, Medium | None]
    rays: Ints | None  # None for all


class Children(NamedTuple):
    """The rays that leave: the transmitted ones in their parents' order, and then the reflected ones."""

    parent: Ints  # among the arriving rays
    direction: Floats
    field: Field
    power: Floats
    reflected: Bools
    branch: NDArray[np.int16]


class Outcome(NamedTuple):
    event: NDArray[np.int8]  # for each arriving ray
    absorbed: Floats | None  # for each arriving ray; None if all are 0
    cut: float = 0.0  # the power of the ghosts that were left out
    children: Children | None = None
    delay: Floats | None = None  # for each child
    alike: bool = False  # each arriving ray has one child, which is transmitted


def scatter(groups: Sequence[Group], arrival: Arrival, power: Floats) -> Outcome:
    if len(groups) == 1:
        surface, media, _ = groups[0]
        return _at(surface, arrival if media == arrival.media else arrival._replace(media=media), power)

    event, absorbed, cut = np.full(len(power), _ABSORBED), np.zeros(len(power)), 0.0
    families, delays = [], []
    for surface, media, rays in groups:
        assert rays is not None
        if not surface.most_branches:
            absorbed[rays] = power[rays]
            continue
        outcome = _at(surface, arrival.take(rays)._replace(media=media), power[rays])
        event[rays], cut = outcome.event, cut + outcome.cut
        if outcome.absorbed is not None:
            absorbed[rays] = outcome.absorbed
        if outcome.children is not None:
            families.append(Children(rays.take(outcome.children.parent), *outcome.children[1:]))
            delays.append(outcome.delay)
    if not families:
        return Outcome(event, absorbed, cut)
    if len(families) == 1:
        return Outcome(event, absorbed, cut, families[0], delays[0])
    children = Children._make(joined(families))
    order, delay = np.argsort(children.parent + len(power) * children.reflected, kind="stable"), None
    if any(each is not None for each in delays):
        delay = _delays(delays, [len(each.parent) for each in families])[order]
    return Outcome(event, absorbed, cut, Children._make(taken(children, order)), delay)


def _at(surface: Surface, arrival: Arrival, arriving: Floats) -> Outcome:
    (branches, stated, total), count = surface.scatter(arrival), len(arriving)
    if not branches:
        return Outcome(np.full(count, _ABSORBED), arriving)
    if len(branches) == 1:
        direction, field = branches[0][:2]
    else:
        branches = sorted(branches, key=lambda branch: branch.reflected)
        direction, field = joined(branch[:2] for branch in branches)
    power, through = power_of(field), sum(not branch.reflected for branch in branches)
    shares = power.reshape(-1, count)
    alive, cut = shares > NOISE * arriving, 0.0

    absorbed = None
    if stated is None:
        absorbed = arriving - shares.sum(axis=0)
        absorbed[absorbed <= _ROUNDING * arriving] = 0
    elif isinstance(stated, np.ndarray) or stated:
        absorbed = np.zeros(count) + stated
    if total is None:
        kind = Event.TRANSMITTED if through == len(branches) else Event.SPLIT if through else Event.REFLECTED
        event = np.where(alive.any(axis=0), np.int8(kind), _ABSORBED)
    else:
        event = total.view(np.int8) + _SPLIT
        if not arrival.ghosts:
            ghosts = arriving - shares[:through].sum(axis=0) - (0 if absorbed is None else absorbed)
            cut = float(np.maximum(ghosts, 0) @ ~total)
            alive[through:] &= total

    delay = None
    if any(branch.delay is not None for branch in branches):
        delay = _delays([branch.delay for branch in branches], [count] * len(branches))
    kept = alive.ravel().nonzero()[0]
    if not len(kept):
        return Outcome(event, absorbed, cut)
    if len(kept) < len(power):
        direction, field, power = taken((direction, field, power), kept)
        delay = None if delay is None else delay[kept]
    children = Children(kept, direction, field, power, *_places(branches, through, kept, count))
    if len(branches) > 1:
        children = Children(kept % count, *children[1:])
    return Outcome(
        event, absorbed, cut, children, delay, through == len(branches) == 1 and len(kept) == count
    )


def _places(
    branches: Sequence[Branch], through: int, kept: Ints, count: int
) -> tuple[Bools, NDArray[np.int16]]:
    """Whether each child is reflected, and its place among the branches that leave on its side."""
    reflected = kept >= through * count
    if through <= 1 and len(branches) - through <= 1:
        return reflected, np.zeros(len(kept), np.int16)
    return reflected, (kept // count - through * reflected).astype(np.int16)


def _delays(given: Sequence[Floats | None], sizes: Sequence[int]) -> Floats:
    pairs = zip(given, sizes, strict=True)
    return np.concatenate([np.zeros(size) if delay is None else delay for delay, size in pairs])
