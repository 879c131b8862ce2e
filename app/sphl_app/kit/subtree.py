"""One ray's subtree, as in Figure 3 of the paper: nodes P, inner reflections E and outputs Out."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sphl_app.kit.marks import Extent, Label, Lines, Mark, Points
from sphl_app.kit.optics import flat, log_level, ray_lines
from sphl_app.kit.quantities import quantity, subscript
from sphl_app.kit.views import Row, Table
from sphl_core.analysis.paths import Paths
from sphl_core.arrays import Floats, Ints
from sphl_core.light.polarization import ellipse, stokes
from sphl_core.tracing.tree import Event, Fate, RayTree

_TURN = np.exp(1j * np.linspace(0, 2 * np.pi, 25))
_STATIONS, _SIDES = np.repeat([0.88, 0.74, 0.6, 0.46], 2), np.tile([1, -1], 4)  # of labels along a ray
_SPOKES = np.array([(0, 0), (1, 0), (-1, 0), (0, 0), (0, 1), (0, -1), (0, 0)])
_STAR = np.concatenate([_SPOKES, _SPOKES @ np.array([(1, 1), (-1, 1)]) * 0.5**0.5])


def polarization_glyphs(parameters: Floats) -> Iterator[tuple[Floats, str]]:
    """For each row of Stokes parameters, the path of the field's tip and its name.

    p is upright and s level. Unpolarized light is a star.
    """
    azimuths, fatnesses, degrees = ellipse(parameters)
    tilt, fat = np.radians(azimuths)[:, None], np.radians(fatnesses)[:, None]
    tips = (np.cos(fat) * _TURN.real + 1j * np.sin(fat) * _TURN.imag) * np.exp(1j * tilt)
    paths = np.stack([tips.imag, tips.real], axis=2)
    for path, azimuth, fatness, degree in zip(paths, azimuths.tolist(), abs(fatnesses), degrees, strict=True):
        angle = round(azimuth) % 180
        way = {0: "p", 90: "s"}.get(angle, f"{angle}°")
        if degree < 5e-3:
            yield _STAR, "unpolarized"
        elif degree < 0.995:
            yield np.concatenate([(1 - degree) ** 0.5 * 0.8 * _STAR, path]), f"{degree:.0%} {way}"
        else:
            yield path, way if fatness < 0.5 else "circular" if fatness > 44.5 else f"ellipse {angle}°"


def polarization_glyph(parameters: Floats) -> tuple[Floats, str]:
    return next(polarization_glyphs(parameters[None]))


@dataclass(frozen=True)
class Subtree:
    """A tree traced from one ray, which may be unpolarized. A branch's tag is the row that ends it."""

    tree: RayTree
    extent: Extent  # the labels stay inside it
    project: Callable[[Floats], Floats] = flat  # from points in space to the view
    reach: float = 1000
    color: str = "amber"

    @cached_property
    def rows(self) -> Ints:
        """One row for each stretch of the ray: unpolarized twins count as one."""
        return np.flatnonzero(self.tree.twin == np.arange(len(self.tree)))

    @cached_property
    def share(self) -> Floats:
        """Of the ray's power, by row."""
        return np.bincount(self.tree.twin, self.tree.power, len(self.tree)) / (self.tree.ledger.emitted or 1)

    @cached_property
    def segments(self) -> Floats:
        return np.concatenate(
            [self.project(self.tree.start), self.project(self.tree.extended(self.reach))], 1
        )

    @cached_property
    def outputs(self) -> dict[int, str]:
        """The rows that escape, with their names."""
        rows = self.rows[self.tree.fate[self.rows] == Fate.ESCAPED]
        meetings = self.tree.meetings[rows].tolist()
        names = [f"Out{subscript(count - 1)}" if count else "Missed" for count in meetings]
        return dict(zip(rows.tolist(), names, strict=True))

    def _where(self, event: Event) -> Ints:
        rows: Ints = self.rows[self.tree.event[self.rows] == event]
        return rows

    def _branches(self) -> Lines:
        ends = self.rows[self.tree.fate[self.rows] != Fate.CONTINUED].tolist()
        pairs = [(row, end) for end in ends for row in self.tree.history(end)]
        rows, tags = np.array(pairs, np.intp).reshape(-1, 2).T
        return Lines(self.segments[rows], self.color, tags=tags, only_lit=True)

    def _output_labels(self) -> list[Label]:
        """Each beside its ray, at whichever of a few places is clearest of the other rays and labels."""
        rows, limits = list(self.outputs), np.reshape(self.extent, (2, 2))
        start, stop = np.ascontiguousarray(self.segments).view(complex).T
        along = stop - start + (1e-9 + 1e-9j)
        exits = (limits - self.segments[rows, :2, None]) / along[rows].view(float).reshape(-1, 2, 1)
        shown = along[rows] * exits.max(axis=2).min(axis=1).clip(0, 1)
        on_ray = start[rows, None] + shown[:, None] * _STATIONS
        normal = (1j * along[rows] / abs(along[rows]))[:, None] * _SIDES
        offset, pixel = 24 * normal.real + 12j * normal.imag, float(np.ptp(limits[0])) / 800
        places = on_ray + pixel * offset
        relative = (places[..., None] - start[self.rows]) / along[self.rows]
        gaps = abs((relative - relative.real.clip(0, 1)) * along[self.rows]) / pixel
        room = np.where(np.equal.outer(rows, self.rows)[:, None], 30, gaps).min(axis=2, initial=30)
        labels = []
        for at, name in enumerate(self.outputs.values()):
            best = (room[at] + 8 * _STATIONS).argmax()
            room = np.minimum(room, abs(places - places[at, best]) / pixel / 2)
            point, aside = complex(on_ray[at, best]), complex(offset[at, best])
            labels.append(Label((point.real, point.imag), name, self.color, offset=(aside.real, aside.imag)))
        return labels

    def _node_labels(self) -> list[Label]:
        rows, labels = self.rows[self.tree.event[self.rows] != Event.NONE], []
        counts = self.tree.meetings[rows].tolist()
        for (x0, y0, x1, y1), count in zip(self.segments[rows].tolist(), counts, strict=True):
            side = (1 if x1 > x0 else -1) * (1 if count else -1)
            labels.append(Label((x1, y1), f"P{subscript(count)}", "ink", offset=(13 * side, 9), size=11))
            if count > 1:
                middle = (0.65 * x0 + 0.35 * x1, 0.65 * y0 + 0.35 * y1)
                labels.append(Label(middle, f"E{subscript(count - 1)}", "ink", offset=(0, -8), size=11))
        return labels

    def marks(self, *, nodes: bool = True) -> list[Mark]:
        """With `nodes`, the nodes and the inner reflections are labeled as well as the outputs."""
        ends = self.segments[:, 2:]
        trapped, absorbed = self._where(Event.TOTAL_REFLECTION), self._where(Event.ABSORBED)
        marks: list[Mark] = [
            ray_lines(self.segments[self.rows], self.share[self.rows], self.color),
            self._branches(),
            Points(ends[self._where(Event.SPLIT)], "ink", 5.5),
            Points(
                ends[trapped], "violet", 12, shape="diamond", name="total reflection" * bool(len(trapped))
            ),
            Points(ends[absorbed], "red", 10, shape="cross", name="absorbed" * bool(len(absorbed))),
        ]
        marks += self._output_labels()
        return [*marks, *self._node_labels()] if nodes else marks

    def _lost(self, label: str, power: float, fate: Fate, color: str) -> list[Row]:
        share, rows = power / self.tree.ledger.emitted, self.rows[self.tree.fate[self.rows] == fate]
        tag = int(rows[0]) if len(rows) else -1
        return (
            [Row(label, quantity(share, "%"), float(log_level(share)), color, tag=tag)] if share > 0 else []
        )

    def table(self, *, absorbed: str = "On the rim", cut: str = "Still inside") -> Table:
        """Each output's power and polarization, and the ledger."""
        tree, ledger, rows = self.tree, self.tree.ledger, []
        states = np.zeros((len(tree), 4))
        np.add.at(states, tree.twin, stokes(tree.direction, tree.field))
        shares, levels = self.share.tolist(), log_level(self.share).tolist()
        glyphs = polarization_glyphs(states[list(self.outputs)])
        for (row, name), glyph in zip(self.outputs.items(), glyphs, strict=True):
            rows.append(Row(name, quantity(shares[row], "%"), levels[row], self.color, *glyph, row))
        rows += self._lost(absorbed, ledger.absorbed, Fate.ABSORBED, "red")
        rows += self._lost(cut, ledger.cut, Fate.CUT, "muted")
        total = (ledger.escaped + ledger.absorbed + ledger.cut) / ledger.emitted
        rows.append(Row("Sum", quantity(total, "%", 6), total=True))
        return Table(rows, "Where the ray’s power goes", "log scale")


def branch_tags(ray: Paths, segments: Paths) -> Ints:
    """The tags that make marks for some of a ray's segments light together with its subtree."""
    return ray.rows.searchsorted(segments.tree.twin[segments.rows])
