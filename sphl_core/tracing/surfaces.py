"""All surfaces of a scene in one table, and the search for the next one that each ray meets.

A ray never skips a small distance after a meeting. It knows which solids it is in and which side of each
sheet it is on, and it accepts only a crossing that changes this. So a step of zero length is legal, and a gap
of a picometer is traced like any other. Rays are held by component, shaped (3, rays).
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sphl_core.arrays import Bools, Floats, Ints
from sphl_core.geometry.quadrics import CONTACT, EVERYWHERE, Crossings, Quadric, Quadrics
from sphl_core.tracing.scene import Element, Sheet, Solid


class Surface(NamedTuple):
    """One face of one element."""

    element: int
    name: str


class Meeting(NamedTuple):
    """What each ray meets next. A state has a row for each solid (inside?), then each sheet (side?)."""

    distance: Floats  # infinite if the ray meets nothing, and then the rest means nothing
    row: Ints  # of the table
    before: Bools  # the state on arriving, which a reflected ray keeps
    after: Bools  # the state of a ray that goes through


class Surfaces:
    """The table has `width` rows for each solid, and then for each sheet its surface and its bounds."""

    def __init__(self, elements: Sequence[Element]) -> None:
        parts = [(number, part) for number, element in enumerate(elements) for part in element.parts]
        solids = [(number, part) for number, part in parts if isinstance(part, Solid)]
        sheets = [(number, part) for number, part in parts if isinstance(part, Sheet)]
        self.solids, self.sheets = [part for _, part in solids], [part for _, part in sheets]
        self.width = max((len(solid.shape.faces) for solid in self.solids), default=1)
        self.sheet_width = max((len(sheet.shape.quadrics) for sheet in self.sheets), default=1)
        self.first_sheet = self.width * len(solids)

        rows: list[Quadric] = []
        faces: dict[int, Surface] = {}
        opaque = []
        for number, solid in solids:
            for row, face in enumerate(solid.shape.faces, len(rows)):
                faces[row] = Surface(number, face.name)
                opaque += [row] * face.opaque
            rows += _padded(solid.shape.quadrics, self.width)
        for number, sheet in sheets:
            faces[len(rows)] = Surface(number, sheet.shape.name)
            rows += _padded(sheet.shape.quadrics, self.sheet_width)
        self.quadrics = Quadrics(rows or [EVERYWHERE])
        self.names = tuple(dict.fromkeys(faces.values()))
        numbers = {surface: number for number, surface in enumerate(self.names)}
        self.face = np.full(self.quadrics.count, -1, np.int16)  # for each row, its place in `names`
        self.face[list(faces)] = [numbers[surface] for surface in faces.values()]
        self.opaque = np.zeros(self.quadrics.count, bool)
        self.opaque[opaque] = True

        boxes = [part.shape.box for _, part in parts]
        self.center = boxes[0].center if boxes else (0.0, 0.0, 0.0)
        self.reach = max((math.dist(box.center, self.center) + box.reach for box in boxes), default=0.0)
        # Rays in one pass: few enough that the arrays of the search stay in the processor's cache.
        self.batch = max(256, min(8192, 100_000 // self.quadrics.count))

    def owner(self, state: Bools) -> Ints:
        """For each ray, 1 + the solid whose material it is in, or 0 in the scene's medium."""
        count = len(self.solids)
        if count <= 1:
            return state[0].astype(np.intp) if count else np.zeros(state.shape[1], np.intp)
        inside = state[:count]
        owner: Ints = (inside * np.arange(1, count + 1)[:, None]).max(axis=0)
        if np.count_nonzero(inside) > np.count_nonzero(owner):
            owner = np.where(owner > 0, self._by_volume[inside[self._by_volume].argmax(axis=0)] + 1, 0)
        return owner

    @cached_property
    def _by_volume(self) -> Ints:
        """The solids from the smallest up. Volumes are rounded so that equal ones tie; the later leads."""
        sizes = [(float(f"{solid.shape.volume:.9g}"), -place) for place, solid in enumerate(self.solids)]
        return np.array([-place for _, place in sorted(sizes)], np.intp)

    def first(self, origin: Floats, direction: Floats) -> Meeting:
        """The first meeting of new rays. One that starts on a surface has already crossed it."""
        # Roots lose digits with the square of the distance, so a ray from afar is first brought close.
        ahead = np.einsum("in,in->n", np.array(self.center)[:, None] - origin, direction)
        lead = np.maximum(ahead - 2 * self.reach - 1, 0)
        meeting = self.next(origin + lead * direction, direction, None, None)
        return meeting._replace(distance=meeting.distance + lead)

    def next(self, origin: Floats, direction: Floats, state: Bools | None, on: Ints | None) -> Meeting:
        """The next meeting of rays that start on the rows `on`."""
        count = origin.shape[1]
        if state is not None and on is not None and count > 2 * self.batch:
            cuts = [slice(start, start + self.batch) for start in range(0, count, self.batch)]
            pieces = [self.next(origin[:, cut], direction[:, cut], state[:, cut], on[cut]) for cut in cuts]
            return Meeting(*(np.concatenate(column, axis=-1) for column in zip(*pieces, strict=True)))
        with np.errstate(invalid="ignore", over="ignore"):  # roots that do not exist are NaN or infinite
            meeting, hidden = self._search(self.quadrics.along(origin, direction, on), state)
        if hidden is not None and hidden.any():
            step, heading = meeting.distance[hidden], direction[:, hidden]
            point = origin[:, hidden] + step * heading
            beyond = self.next(point, heading, meeting.after[:, hidden], meeting.row[hidden])
            for column, values in zip(meeting, beyond._replace(distance=step + beyond.distance), strict=True):
                column[..., hidden] = values
        return meeting

    def _search(self, line: Crossings, state: Bools | None) -> tuple[Meeting, Bools | None]:
        """The nearest crossing, and where that is only the face of a solid hidden within a smaller one."""
        solids, count = len(self.solids), line.a.shape[1]
        inside, side = (None, None) if state is None else (state[:solids], state[solids:])
        if solids:
            meeting, hidden = self._search_solids(line, inside)
        else:
            nothing = np.zeros((0, count), bool)
            meeting, hidden = (
                Meeting(np.full(count, np.inf), np.zeros(count, np.intp), nothing, nothing),
                None,
            )
        if not self.sheets:
            return meeting, hidden

        sheet = line.part(slice(self.first_sheet, None), len(self.sheets), self.sheet_width, count)
        a, b = sheet.a[:, 0], sheet.b[:, 0]
        side = b < 0 if side is None else side
        distances = self._sheet_distances(sheet, side)
        nearest = distances.min(axis=0)
        # Of sheets in one place the first listed is met first, and a sheet on a face is met before the face.
        which = (distances <= nearest + CONTACT).argmax(axis=0)
        wins = nearest <= meeting.distance + CONTACT
        distance = np.where(wins, nearest, meeting.distance)
        side = np.where(distance > CONTACT, a * distance + b > 0, side)
        crossed = wins & (np.arange(len(self.sheets))[:, None] == which)
        return Meeting(
            distance,
            np.where(wins, self.first_sheet + which * self.sheet_width, meeting.row),
            np.concatenate([meeting.before, side]),
            np.concatenate([np.where(wins, meeting.before, meeting.after), side ^ crossed]),
        ), None if hidden is None else hidden & ~wins

    def _search_solids(self, line: Crossings, inside: Bools | None) -> tuple[Meeting, Bools | None]:
        solids, count = len(self.solids), line.a.shape[1]
        faces = line.part(slice(self.first_sheet), solids, self.width, count)
        gated = self.quadrics.gated
        filled = self.quadrics.filled[: self.first_sheet].reshape(solids, -1, 1) if gated else None
        if inside is None:
            inside = np.all(faces.within(np.zeros(1), filled), axis=1)

        # From inside, the way out is the nearest root that leaves a primitive. From outside, the way in is a
        # root that enters one primitive and lies within all the others.
        if inside.all():
            t = faces.leave
            valid = t >= 0
        else:
            t = np.where(inside[:, None], faces.leave, faces.enter)
            enclosed = np.all(faces.within(t.transpose(1, 0, 2)[:, :, None], filled), axis=2)
            valid = (t >= 0) & (enclosed.transpose(1, 0, 2) | inside[:, None])
        if gated:
            valid &= t * faces.climb <= faces.headroom
        t = np.where(valid, t, np.inf)
        distances = t.min(axis=1)
        rows = _first_match(t, distances)
        if solids == 1:
            return Meeting(distances[0], rows[0], inside, ~inside), None

        rays = np.arange(count)
        rows += self.width * np.arange(solids)[:, None]
        nearest = distances.argmin(axis=0)
        distance, row = distances[nearest, rays], rows[nearest, rays]
        # Faces that coincide are crossed together, as one interface. The gap is measured along the normal.
        crossed = distances < distance + CONTACT / np.fmax(line.cosine[row, rays], 1e-4)
        after = inside ^ crossed
        old, new = self.owner(inside), self.owner(after)
        left, entered = rows[old - 1, rays], rows[new - 1, rays]
        leaves, enters = crossed[old - 1, rays] & (old > 0), crossed[new - 1, rays] & (new > 0)
        row = np.where(enters & (self.opaque[entered] | ~leaves), entered, np.where(leaves, left, row))
        return Meeting(distance, row, inside.copy(), after), (old == new) & (distance < np.inf)

    def _sheet_distances(self, sheet: Crossings, side: Bools) -> Floats:
        """How far each ray is from each sheet. `side` is whether it is within the surface's primitive."""
        t = np.stack([sheet.enter[:, 0], sheet.leave[:, 0]])
        valid = (t > 0) | ((t == 0) & np.stack([~side, side]))
        each = t[:, :, None]
        bounded = (sheet.a[:, 1:] * each + 2 * sheet.b[:, 1:]) * each + sheet.c[:, 1:] <= 2 * CONTACT
        if self.quadrics.gated:
            beyond = each * sheet.climb > sheet.headroom
            filled = self.quadrics.filled[self.first_sheet :].reshape(len(self.sheets), -1, 1)
            bounded = np.where(beyond[:, :, 1:], filled[:, 1:], bounded)
            valid &= ~beyond[:, :, 0]
        distances: Floats = np.where(valid & bounded.all(axis=2), t, np.inf).min(axis=0)
        return distances


def _padded(quadrics: tuple[Quadric, ...], width: int) -> list[Quadric]:
    return [*quadrics, *[EVERYWHERE] * (width - len(quadrics))]


def _first_match(t: Floats, least: Floats) -> Ints:
    """For each solid and ray, the first of its faces at the least distance."""
    first: Ints = (t == least[:, None]).argmax(axis=1)
    return first
