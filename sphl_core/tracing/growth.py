"""Growing the tree of one batch of rays, a generation at a time. Rays are held by component here."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sphl_core.arrays import Bools, Floats, Ints
from sphl_core.light.materials import Material, refractive_index
from sphl_core.light.polarization import Field, power_of
from sphl_core.light.rays import Rays
from sphl_core.tracing.rows import Rows
from sphl_core.tracing.scatter import NOISE, Outcome, scatter
from sphl_core.tracing.scene import Arrival
from sphl_core.tracing.surfaces import Meeting, Surfaces
from sphl_core.tracing.tree import Event, Fate, Ledger, Limits

WIDEST = 250_000  # rays of one batch that go on at once, which bounds the working memory
TIER = 4  # rays within this factor of the strongest are followed together when the budget is short


class Front(NamedTuple):
    """Rays that have no row yet."""

    start: Floats
    direction: Floats
    field: Field
    power: Floats
    optical_path: Floats
    parent: Ints
    root: Ints  # within the batch
    meetings: NDArray[np.int16]
    reflections: NDArray[np.int16]


class Growth:
    """Adds the segments of rays that begin at number `first` to `rows`, until that holds `budget` of them."""

    def __init__(
        self,
        surfaces: Surfaces,
        medium: Material,
        rays: Rays,
        first: int,
        limits: Limits,
        rows: Rows,
        budget: int,
    ) -> None:
        self._surfaces, self._rays, self._first, self._limits = surfaces, rays, first, limits
        self._rows, self._budget = rows, budget
        self._index_of = _index_table(
            [medium, *(solid.material for solid in surfaces.solids)], rays.wavelength
        )
        self._twins = bool((rays.number[1:] == rays.number[:-1]).any())
        self._branches = 2 if limits.ghosts or surfaces.sheets else 1

    def whole(self) -> Ledger | None:
        """Follow all rays abreast, which takes the fewest steps. None, and no rows, if they do not fit."""
        base, (front, meeting) = len(self._rows), self._begin()
        while len(front.power):
            going = self._wanted(front, meeting).nonzero()[0]
            if len(going) > self._room(len(front.power)):
                self._rows.truncate(base)
                return None
            front, meeting = self._step(front, meeting, going)
        return self._ledger

    def strongest_first(self) -> Ledger:
        """Follow rays to their ends in tiers, by the share that they keep of their emitted ray's power.

        Shares, and not powers, so that one source's ghosts cannot crowd out the main beam of another.
        """
        emitted, (front, meeting) = self._rays.power, self._begin()
        while len(front.power):
            share = front.power / emitted.take(front.root)
            floor, waiting, held = share.max() / TIER, [], 0
            while len(front.power):
                share, wanted = front.power / emitted.take(front.root), self._wanted(front, meeting)
                room = self._room(len(share) + held)
                waits = wanted & (share < floor)
                if room and waits.any():
                    waiting.append(_some(front, meeting, waits.nonzero()[0]))
                    held, now = held + np.count_nonzero(waits), (~waits).nonzero()[0]
                    (front, meeting), share, wanted = _some(front, meeting, now), share[now], wanted[now]
                going = wanted.nonzero()[0]
                if len(going) > room:
                    going = np.sort(going[np.lexsort((-front.power[going], -share[going]))[:room]])
                front, meeting = self._step(front, meeting, going)
            if waiting:
                fronts, meetings = zip(*waiting, strict=True)
                front, meeting = Front(*_joined(fronts)), Meeting(*_joined(meetings))
        return self._ledger

    def _begin(self) -> tuple[Front, Meeting]:
        front = _emitted(self._rays)
        self._ledger = Ledger(float(front.power.sum()))
        return front, self._surfaces.first(front.start, front.direction, twins=self._twins)

    def _wanted(self, front: Front, meeting: Meeting) -> Bools:
        return (meeting.distance < np.inf) & self._limits.allow(front.power, front.meetings)

    def _room(self, rowless: int) -> int:
        """How many rays may go on, if so many still need a row."""
        return max(0, min((self._budget - len(self._rows) - rowless) // self._branches, WIDEST))

    def _step(self, front: Front, meeting: Meeting, going: Ints) -> tuple[Front, Meeting]:
        """Give each ray its row. Returns the children of those `going` on, and what they meet."""
        surfaces, ghosts, count = self._surfaces, self._limits.ghosts, len(front.power)
        index = self._index_of(surfaces.owner(meeting.before), front.root)
        blocked = meeting.distance < np.inf
        event = np.zeros(count, np.int8)
        fate = np.where(blocked, np.int8(Fate.CUT), np.int8(Fate.ESCAPED))
        face = np.where(blocked, surfaces.face.take(meeting.row), np.int16(-1))
        here, distance, escaped, absorbed, cut = front, meeting.distance, 0.0, 0.0, 0.0

        if len(going) < count:
            front, meeting = _some(front, meeting, going)
        if len(going):
            medium_index = index.take(going)
            point = front.start + meeting.distance * front.direction
            normal = surfaces.quadrics.normal(meeting.row, point)
            number = self._rays.number.take(front.root) if surfaces.sheets else front.root
            arrival = Arrival(
                point, front.direction, front.field, normal, medium_index, number, front.meetings
            )
            beyond = self._index_of(surfaces.owner(meeting.after), front.root)
            outcome = scatter(surfaces, meeting.row, arrival, front.power, beyond, ghosts)
            event[going], absorbed = outcome.event, outcome.absorbed
            fate[going] = (outcome.event == Event.ABSORBED) * np.int8(Fate.ABSORBED)
            path = front.optical_path + medium_index * meeting.distance
            if outcome.delay is not None:
                path += outcome.delay
            arrived = front._replace(
                start=point, optical_path=path, parent=going + len(self._rows), meetings=front.meetings + 1
            )
            divided = (
                None if ghosts else (outcome.event == Event.SPLIT) & (meeting.row < surfaces.first_sheet)
            )
            front, state, on, cut = _children(arrived, meeting, outcome, divided)
            if len(front.power):
                meeting = surfaces.next(front.start, front.direction, state, on, twins=self._twins)

        if len(going) < count:
            totals = np.bincount(fate, here.power, len(Fate))
            escaped, cut = float(totals[Fate.ESCAPED]), cut + float(totals[Fate.CUT])
        self._ledger += Ledger(0.0, escaped, absorbed, cut)
        ends = {"length": distance, "index": index, "face": face, "event": event, "fate": fate}
        self._rows.add(count, here._asdict() | {"root": here.root + self._first} | ends)
        return front, meeting


def _emitted(rays: Rays) -> Front:
    start, direction, field = (
        np.ascontiguousarray(each.T) for each in (rays.origin, rays.direction, rays.field)
    )
    count = len(rays)
    tags = np.full(count, -1, np.intp), np.arange(count), np.zeros(count, np.int16), np.zeros(count, np.int16)
    front = Front(start, direction, field, power_of(field), rays.optical_path, *tags)
    return front if front.power.all() else Front(*_take(front, np.flatnonzero(front.power)))


def _children(
    arrived: Front, meeting: Meeting, outcome: Outcome, divided: Bools | None
) -> tuple[Front, Bools, Ints, float]:
    """The rays that leave, their states, the rows that they start on, and the power of ghosts left out.

    Those are the reflections of the rays that `divided` marks.
    """
    count, state = len(arrived.power), meeting.after
    direction, field = outcome.transmitted
    if outcome.reflected is not None:
        direction = np.concatenate([direction, outcome.reflected.direction], axis=1)
        field = np.concatenate([field, outcome.reflected.field], axis=1)
        state = np.concatenate([state, meeting.before], axis=1)
    power = power_of(field)
    alive = power.reshape(-1, count) > NOISE * arrived.power
    dropped = 0.0
    if divided is not None:
        dropped = float(np.maximum(arrived.power - power[:count], 0) @ divided)
        alive[1:] &= ~divided
    if outcome.reflected is None and alive.all():
        return arrived._replace(direction=direction, field=field, power=power), state, meeting.row, dropped

    kept = alive.ravel().nonzero()[0]
    bounced = kept >= count
    parent = kept - count * bounced
    direction, field, power, state = _take((direction, field, power, state), kept)
    start, path, *tags, reflections, on = _take((arrived.start, *arrived[4:], meeting.row), parent)
    front = Front._make([start, direction, field, power, path, *tags, reflections + bounced])
    return front, state, on, dropped


def _some(front: Front, meeting: Meeting, rays: Ints) -> tuple[Front, Meeting]:
    return Front(*_take(front, rays)), Meeting(*_take(meeting, rays))


def _joined(tables: Sequence[Sequence[Any]]) -> list[Any]:
    return [np.concatenate(column, axis=-1) for column in zip(*tables, strict=True)]


def _take(columns: Sequence[Any], rays: Ints) -> list[Any]:
    return [column.take(rays, axis=-1) for column in columns]


def _index_table(materials: list[Material], wavelength: Floats) -> Callable[[Ints, Ints], Floats]:
    """A look-up of the index by a material's place in the list and a ray's place in the batch."""
    one_color = bool((wavelength == wavelength[0]).all())
    colors = wavelength[0] if one_color else wavelength
    known = {material: refractive_index(material, colors) for material in set(materials)}
    table = np.array([known[material] for material in materials])
    return (lambda owner, _: table.take(owner)) if one_color else (lambda owner, root: table[owner, root])
