"""Growing the tree of one batch of rays, a generation at a time. Rays are held by component here."""

from typing import Any

import numpy as np

from sphl_core.arrays import Bools, Floats, Ints
from sphl_core.light.materials import Material
from sphl_core.light.rays import Rays
from sphl_core.tracing.front import Front, emitted, joined, taken
from sphl_core.tracing.layout import Arrangement, Meeting
from sphl_core.tracing.matter import Matter
from sphl_core.tracing.rows import Rows
from sphl_core.tracing.scatter import Outcome, scatter
from sphl_core.tracing.surface import Arrival
from sphl_core.tracing.tree import Event, Fate, Ledger, Limits

WIDEST = 250_000  # rays of one batch that go on at once, which bounds the working memory
MOST_BENDS = 20_000  # steps in which rays bend; a curved ray may circle without meeting anything
TIER = 4  # rays within this factor of the strongest are followed together when the budget is short

_ESCAPED, _ABSORBED, _CUT = (np.int8(fate) for fate in (Fate.ESCAPED, Fate.ABSORBED, Fate.CUT))
_STOPPED = np.int8(Event.ABSORBED)


class Growth:
    """Adds the segments of rays that begin at number `first` to `rows`, until that holds `budget` of them."""

    def __init__(
        self,
        layout: Arrangement,
        medium: Material,
        rays: Rays,
        first: int,
        limits: Limits,
        rows: Rows,
        budget: int,
    ) -> None:
        self._layout, self._rays, self._first, self._limits = layout, rays, first, limits
        self._rows, self._budget, self._matter = rows, budget, Matter(layout, medium, rays)
        self._twins = bool((rays.number[1:] == rays.number[:-1]).any())
        glass_alone = self._matter.clear and layout.bare
        self._branches = 1 if glass_alone and not limits.ghosts else self._matter.most_branches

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
        given, (front, meeting) = self._rays.power, self._begin()
        while len(front.power):
            share = front.power / given.take(front.root)
            floor, waiting, held = share.max() / TIER, [], 0
            while len(front.power):
                share, wanted = front.power / given.take(front.root), self._wanted(front, meeting)
                room = self._room(len(share) + held)
                waits = wanted & (share < floor)
                if room and waits.any():
                    waiting.append(_some(front, meeting, waits.nonzero()[0]))
                    held, now = held + int(waits.sum()), (~waits).nonzero()[0]
                    (front, meeting), share, wanted = _some(front, meeting, now), share[now], wanted[now]
                going = wanted.nonzero()[0]
                if len(going) > room:
                    going = np.sort(going[np.lexsort((-front.power[going], -share[going]))[:room]])
                front, meeting = self._step(front, meeting, going)
            if waiting:
                fronts, meetings = zip(*waiting, strict=True)
                front, meeting = Front._make(joined(fronts)), Meeting._make(joined(meetings))
        return self._ledger

    def _begin(self) -> tuple[Front, Meeting]:
        front = emitted(self._rays)
        self._ledger, self._bends = Ledger(float(front.power.sum())), 0
        return front, self._layout.first(front.start, front.direction, twins=self._twins)

    def _wanted(self, front: Front, meeting: Meeting) -> Bools:
        return (meeting.distance < np.inf) & self._limits.allow(front.power, front.meetings)

    def _room(self, rowless: int) -> int:
        """How many rays may go on, if so many still need a row."""
        if self._bends > MOST_BENDS:
            return 0
        return max(0, min((self._budget - len(self._rows) - rowless) // self._branches, WIDEST))

    def _step(self, front: Front, meeting: Meeting, going: Ints) -> tuple[Front, Meeting]:
        """Give each ray its row. Returns the children of those `going` on, and what they meet."""
        layout, count, blocked = self._layout, len(front.power), meeting.distance < np.inf
        owner = layout.owner(meeting.before)
        columns: dict[str, Any] = front._asdict() | {
            "root": front.root + self._first if self._first else front.root,
            "length": meeting.distance,
            "index": self._matter.index(owner, front.root).real,
            "face": np.where(blocked, layout.face.take(meeting.row), -1),
            "event": np.zeros(count, np.int8),
            "fate": np.where(blocked, _CUT, _ESCAPED),
        }
        if len(going) < count:
            (front, meeting), owner = _some(front, meeting, going), owner.take(going)
        if len(going):
            front, meeting = self._follow(front, meeting, owner, going, columns)
        if len(going) < count:
            _, escaped, _, cut = np.bincount(columns["fate"], columns["power"], len(Fate)).tolist()
            self._ledger += Ledger(escaped=escaped, cut=cut)
        self._rows.add(count, columns)
        return front, meeting

    def _follow(
        self, front: Front, meeting: Meeting, owner: Ints, going: Ints, columns: dict[str, Any]
    ) -> tuple[Front, Meeting]:
        """Take rays to what they meet and past it, and note in their `columns` what happens."""
        layout, matter, setting_out = self._layout, self._matter, front.power
        near = matter.index(owner, front.root)
        chord, index, bent = front.direction, near.real, None
        if not matter.clear:
            front, meeting, chord, index, decay = matter.cross(front, meeting, owner, near)
            bent = meeting.row < 0
            face = np.where(bent, -1, layout.face.take(meeting.row))
            _note(
                columns, going, direction=chord, length=meeting.distance, index=index, face=face, decay=decay
            )

        point = front.start + meeting.distance * chord
        normal, far = layout.quadrics.normal(meeting.row, point), layout.owner(meeting.after)
        beyond = matter.index(far, front.root)
        if not matter.clear:
            near, beyond = matter.at(point, owner, near), matter.at(point, far, beyond)
        light = point, front.direction, front.field, normal, near, beyond
        arrival = Arrival(*light, front.meetings, front.root, self._rays, self._limits.ghosts)
        outcome = scatter(matter.groups(meeting.row, owner, far), arrival, front.power)

        event, absorbed, meetings = outcome.event, outcome.absorbed, front.meetings + 1
        if bent is not None:
            absorbed = setting_out - front.power + (0 if absorbed is None else absorbed)
            event = np.where(front.power > 0, np.where(bent, np.int8(Event.BENT), event), _STOPPED)
            meetings, self._bends = meetings - bent, self._bends + int(bent.any())
        columns["event"][going], columns["fate"][going] = event, (event == _STOPPED) * _ABSORBED
        if absorbed is not None:
            _note(columns, going, absorbed=absorbed)
        if absorbed is not None or outcome.cut:
            self._ledger += Ledger(
                absorbed=0.0 if absorbed is None else float(absorbed.sum()), cut=outcome.cut
            )

        if outcome.children is None:
            return _some(front, meeting, going[:0])
        path = front.optical_path + index * meeting.distance
        inherited = [
            point,
            path,
            going + len(self._rows),
            front.root,
            meetings,
            front.reflections,
            meeting.row,
        ]
        front, state, on = _born(inherited, meeting, outcome)
        return front, layout.next(front.start, front.direction, state, on, twins=self._twins)


def _born(inherited: list[Any], meeting: Meeting, outcome: Outcome) -> tuple[Front, Bools, Ints]:
    """The rays that leave, their states, and the rows that they start on."""
    assert outcome.children is not None
    (parent, direction, field, power, reflected, branch), state = outcome.children, meeting.after
    if not outcome.alike:
        inherited = taken(inherited, parent)
        state = np.concatenate([state, meeting.before], axis=1).take(parent + state.shape[1] * reflected, 1)
    start, path, row, root, meetings, reflections, on = inherited
    path = path if outcome.delay is None else path + outcome.delay
    tags = row, root, meetings, reflections + reflected, branch
    return Front(start, direction, field, power, path, *tags), state, on


def _note(columns: dict[str, Any], going: Ints, **values: Floats | Ints) -> None:
    """Change the rows `going` of some columns. One that is not there yet is 0 elsewhere."""
    for name, value in values.items():
        columns[name] = columns[name].copy() if name in columns else np.zeros(len(columns["power"]))
        columns[name][..., going] = value


def _some(front: Front, meeting: Meeting, rays: Ints) -> tuple[Front, Meeting]:
    return Front._make(taken(front, rays)), Meeting._make(taken(meeting, rays))
