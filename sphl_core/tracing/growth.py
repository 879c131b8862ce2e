"""Growing the tree of one batch of rays, a generation at a time. Rays are held by component here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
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
from sphl_core.tracing.tree import Event, Fate, Ledger

WIDEST = 250_000  # rays of one batch that go on at once, which bounds the working memory


@dataclass(frozen=True)
class Limits:
    depth: int
    min_power: float
    ghosts: bool


class Front(NamedTuple):
    """The rays of one generation."""

    start: Floats
    direction: Floats
    field: Field
    power: Floats
    optical_path: Floats
    parent: Ints
    root: Ints  # within the batch
    reflections: NDArray[np.int16]


def grow(
    surfaces: Surfaces, medium: Material, rays: Rays, first: int, limits: Limits, rows: Rows, budget: int
) -> Ledger:
    """Add the segments of rays that begin at number `first` to `rows`, until that holds `budget` of them."""
    index_of = _index_table([medium, *(solid.material for solid in surfaces.solids)], rays.wavelength)
    front = _emitted(rays)
    twins = bool((rays.number[1:] == rays.number[:-1]).any())
    meeting = surfaces.first(front.start, front.direction, twins=twins)
    emitted, escaped, absorbed, cut = float(front.power.sum()), 0.0, 0.0, 0.0
    branches = 2 if limits.ghosts or surfaces.sheets else 1

    for meetings in range(limits.depth + 2):
        count, base = len(front.power), len(rows)
        index = index_of(surfaces.owner(meeting.before), front.root)
        blocked = meeting.distance < np.inf
        room = min((budget - base - count) // branches, WIDEST) if meetings <= limits.depth else 0
        going = _brightest(blocked & (front.power >= limits.min_power), front.power, room)
        event = np.zeros(count, np.int8)
        fate = np.where(blocked, np.int8(Fate.CUT), np.int8(Fate.ESCAPED))
        face = np.where(blocked, surfaces.face.take(meeting.row), np.int16(-1))
        here, distance = front, meeting.distance

        if len(going):
            if len(going) < count:
                front, meeting = Front(*_take(front, going)), Meeting(*_take(meeting, going))
            medium_index = index.take(going)
            point = front.start + meeting.distance * front.direction
            normal = surfaces.quadrics.normal(meeting.row, point)
            number = rays.number.take(front.root) if surfaces.sheets else front.root
            arrival = Arrival(point, front.direction, front.field, normal, medium_index, number, meetings)
            beyond = index_of(surfaces.owner(meeting.after), front.root)
            outcome = scatter(surfaces, meeting.row, arrival, front.power, beyond, limits.ghosts)
            event[going] = outcome.event
            fate[going] = (outcome.event == Event.ABSORBED) * np.int8(Fate.ABSORBED)
            absorbed += outcome.absorbed
            path = front.optical_path + medium_index * meeting.distance
            if outcome.delay is not None:
                path += outcome.delay
            arrived = front._replace(start=point, optical_path=path, parent=going + base)
            divided = (
                None
                if limits.ghosts
                else (outcome.event == Event.SPLIT) & (meeting.row < surfaces.first_sheet)
            )
            front, state, on, dropped = _children(arrived, meeting, outcome, divided)
            cut += dropped

        if len(going) < count:
            totals = np.bincount(fate, here.power, len(Fate))
            escaped, cut = escaped + float(totals[Fate.ESCAPED]), cut + float(totals[Fate.CUT])
        columns = here._asdict() | {"root": here.root + first, "meetings": meetings}
        rows.add(
            count, columns | {"length": distance, "index": index, "face": face, "event": event, "fate": fate}
        )
        if not len(going) or not len(front.power):
            break
        meeting = surfaces.next(front.start, front.direction, state, on, twins=twins)
    return Ledger(emitted, escaped, absorbed, cut)


def _emitted(rays: Rays) -> Front:
    start, direction, field = (
        np.ascontiguousarray(each.T) for each in (rays.origin, rays.direction, rays.field)
    )
    count = len(rays)
    tags = np.full(count, -1, np.intp), np.arange(count), np.zeros(count, np.int16)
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
    start, path, row, root, reflections, on = _take((arrived.start, *arrived[4:], meeting.row), parent)
    return Front(start, direction, field, power, path, row, root, reflections + bounced), state, on, dropped


def _brightest(wanted: Bools, power: Floats, room: int) -> Ints:
    """The places of the wanted rays, or of as many of the brightest as there is room for."""
    going = wanted.nonzero()[0]
    if len(going) <= room:
        return going
    return np.sort(going[np.argsort(-power[going], kind="stable")[:room]]) if room > 0 else going[:0]


def _take(columns: Sequence[Any], rays: Ints) -> list[Any]:
    return [column.take(rays, axis=-1) for column in columns]


def _index_table(materials: list[Material], wavelength: Floats) -> Callable[[Ints, Ints], Floats]:
    """A look-up of the index by a material's place in the list and a ray's place in the batch."""
    one_color = bool((wavelength == wavelength[0]).all())
    colors = wavelength[0] if one_color else wavelength
    known = {material: refractive_index(material, colors) for material in set(materials)}
    table = np.array([known[material] for material in materials])
    return (lambda owner, _: table.take(owner)) if one_color else (lambda owner, root: table[owner, root])
