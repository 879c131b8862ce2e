"""Which of a source's paths reach a screen as diffracted waves, and their fields at the pupil.

A ray that lands at y with slope u stands for a wavelet from the stop, whose path on the screen curves by
`bend`. Wavelets are told apart by w = u − bend·y, which is a place on the stop. Their sum is Collins's
integral with the traced paths in place of paraxial ones, so it keeps aberrations and holds on a caustic.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from sphl_core.analysis import masks
from sphl_core.analysis.allowance import Allowance
from sphl_core.analysis.fronts import PAST, Front, can_focus, determinant, routes, sides
from sphl_core.analysis.launch import Mesh, cell_size
from sphl_core.analysis.masks import Stop
from sphl_core.analysis.planes import Crossings
from sphl_core.analysis.strands import Passage, Strand, rows_before
from sphl_core.analysis.wave_patterns import AngularSpectrum, Pixels
from sphl_core.analysis.wavefronts import Cells, Tubes, gain, places
from sphl_core.arrays import Bools, Floats
from sphl_core.sources.shapes import Beam, PointSource, RaySource
from sphl_core.tracing.scene import Part, Scene
from sphl_core.tracing.tracer import trace
from sphl_core.tracing.tree import Event, RayTree

_MOST_WAVES = 8  # paths and polarized parts of one source
GHOST = 1e-3  # of the strongest path's power: fainter ones are not diffracted
_MINOR = 1e-2  # nor are those below this brought to a focus as waves, and no limit is named for them
_MOST_SAMPLES = 2**20  # of one pupil
_NEAR_FOCUS = 300  # a beam's width times its spread of sines, in wavelengths
_NARROW = 0.2  # the sine up to which light may be turned by diffraction

SHARP_SHADOW = "The stop's fringes are too many to compute, so its shadow is drawn sharp."
NO_SPOT = "The fringes of this focus are too many to compute, so it is drawn from rays."
SECOND_EDGE = "Diffracted light meets a second edge, and diffraction there is left out."
STOP_AT_FOCUS = "A stop lies at a focus, and its diffraction is left out."
WIDE = "Light is diffracted by more than 12°, where the pattern is only approximate."
CURVED = "Diffraction and the phase of a focus are left out for light that crosses a graded medium."
SHORT_COHERENCE = "Diffraction is drawn as if the coherence length were long."


@dataclass(frozen=True)
class _Gap:
    """Keeps the place of a stop among the elements."""

    parts: tuple[Part, ...] = ()


def _bounds(points: Floats) -> Floats:
    flat = points.reshape(-1, points.shape[-1])
    return np.array([flat.min(0), flat.max(0)])


def _span(points: Floats) -> Floats:
    return np.asarray(np.ptp(_bounds(points), axis=0))


def _tubes(corners: Floats, path: Floats, slope: Floats, carried: Any) -> Tubes:
    none = np.zeros(len(corners), np.intp)
    return Tubes(corners, path, slope, carried, none, none).only(cell_size(corners) > 0)


@dataclass(eq=False)
class Diffraction:
    """The waves of one source of one wavelength. The rays of their routes must not be drawn as well."""

    scene: Scene
    source: Beam | PointSource
    pixels: Pixels
    budget: float
    reaching: Callable[[RayTree], Crossings]
    waves: dict[tuple[int, int], AngularSpectrum] = field(default_factory=dict)  # by route and kind
    limits: list[str] = field(default_factory=list)
    behind_stop: float = 0.0  # the power of the strongest path that a stop diffracts
    traced: tuple[Mesh, RayTree, float] | None = None  # a trace of the whole scene, and the power that it cut

    def __post_init__(self) -> None:
        elements = self.scene.elements
        self._stops = [each for each in elements if isinstance(each, Stop)]
        self._open = replace(self.scene, elements=[_Gap() if isinstance(e, Stop) else e for e in elements])
        self._room = 3 * self.budget  # samples

    def follow(self, steps: Callable[[Scene, float], int], allowance: Allowance) -> None:
        """Stops are taken out of the trace and put back as masks, so that no opening is too small to find.

        That trace takes up to half of the allowance. With no stops it is the one that the rays need too.
        """
        if not self._stops and not can_focus(self.scene):
            return
        budget = self.budget / (2 if self._stops else 1)
        mesh, share = Mesh.over(self.source, steps(self._open, budget)), Allowance(budget)
        tree, lost = share.trace(self._open, mesh.rays(self.source))
        self.traced = None if self._stops else (mesh, tree, lost)
        self._find(Front(self._open, mesh, self.reaching(tree)), share)
        allowance.traced += share.traced

    def _find(self, first: Front, allowance: Allowance) -> None:
        keys, which = np.unique(np.stack([first.route, first.kind]), axis=1, return_inverse=True)
        powers = np.bincount(which.ravel(), first.power)
        strongest = [
            each for each in np.argsort(-powers)[:_MOST_WAVES] if powers[each] > GHOST * powers.max()
        ]
        for number in strongest:
            (route, kind), named = keys[:, number].tolist(), len(self.limits)
            major = powers[number] > _MINOR * powers.max()
            mine = (first.route == route) & (first.kind == kind)
            strand = Strand([(first, mine)], self.source.wavelengths[0] * 1e-6)
            if (first.hits.tree.event[strand.history] == Event.BENT).any():
                self.limits.append(CURVED)
                continue
            stopped = any(
                masks.cuts(each.stop, each.points.reshape(-1, 2)) for each in self._passages(strand)
            )
            wanted = stopped or (major and self._focused(strand))
            if wanted and (wave := self._wave(self._with_rim(strand, route, kind, allowance))):
                self.waves[route, kind] = wave
            if not major:
                del self.limits[named:]

    def _with_rim(self, strand: Strand, route: int, kind: int, allowance: Allowance) -> Strand:
        """With finer tubes in the cells that the rim of a lens or mirror runs through, and their power."""
        first, mine = strand.pieces[0]
        mesh, (torn, missing) = first.mesh, first.rim(route, kind)
        cells = min(max(allowance.remaining, 0) / (3 * len(first.hits.tree)), 24) * len(mesh.nodes)
        parts = min(int((cells / max(torn.sum(), 1)) ** (1 / mesh.nodes.shape[1])), 32)
        if torn.any() and parts > 1:
            first.mend()
            finer = mesh.divided(torn, parts)
            tree, _ = allowance.trace(self._open, finer.rays(self.source))
            rim = Front(self._open, finer, self.reaching(tree), first.mends)
            if (more := (rim.route == route) & (rim.kind == kind)).any():
                strand = Strand([(first, mine), (rim, more)], strand.wavelength)
                missing = rim.rim(route, kind)[1]
        strand.power *= 1 + missing / strand.power.sum()
        return strand

    def _passages(self, strand: Strand) -> list[Passage]:
        """But for stops at a focus, where rays do not tell what is lit."""
        found = []
        for each in strand.passages(self._stops):
            sines = _span(strand.earlier("direction", each.back)).max()
            spot, width = strand.wavelength / max(sines, 1e-12), _span(each.points).max()
            if width > min(spot, 0.1 * _span(strand.earlier("start", each.back)).max()):
                found.append(each)
            elif abs(masks.clearance(each.stop, each.points)).min() < 5 * spot:
                self.limits.append(STOP_AT_FOCUS)
        return found

    def _shown(self, strand: Strand, place: Floats) -> Floats:
        """1 for rays in or near the picture, falling smoothly to 0 so that the cut makes no edge."""
        margin = 100 * strand.wavelength / np.maximum(_span(strand.slope), 1e-9) + self.pixels.reach / 4
        beyond = np.clip((abs(place) - self.pixels.reach) / margin - 1, 0, 1)
        return np.asarray((np.cos(np.pi / 2 * beyond) ** 2).round(12).prod(-1))

    def _focused(self, strand: Strand) -> bool:
        """Whether the screen is near a focus or cuts a caustic."""
        shown = strand.power * self._shown(strand, strand.place).max(1)
        if len(strand.history) == 1 or not shown.any():
            return False
        width, sines = _span(strand.place), _span(strand.slope)
        distance = np.median(strand.gather(lambda front: front.hits.optical_path))
        widest = max(_span(strand.earlier("start", back)).max() for back in range(len(strand.history)))
        narrowed = (width < widest / 3) & (width < sines * distance / 3)
        near = (narrowed & (width * sines < _NEAR_FOCUS * strand.wavelength)).any()
        pinched = any(front.pinched[mine][some > 0].any() for front, mine, some in strand.split(shown))
        return bool(near or pinched or strand.folded(strand.place, shown) > 1e-3)

    def _bend(self, strand: Strand, back: int, stop: Stop | None, ray: int) -> Floats | None:
        """From rays that leave one point of a stop, or of a surface, in slightly different directions."""
        (front, mine), dimensions = strand.pieces[0], strand.place.shape[2]
        tree, row = strand.tree, rows_before(front, mine, back).ravel()[ray]
        start, direction, distance = tree.start[row], tree.direction[row], PAST
        if stop:
            distance = (stop.position - start) @ stop.axis / (direction @ stop.axis) - PAST
        neighbors = tree.direction[rows_before(front, mine, back)[ray // (dimensions + 1)]]
        offsets = sides(
            tree.start[rows_before(front, mine, back)[ray // (dimensions + 1)]][None] + neighbors
        )[0]
        tilts = offsets - np.outer(offsets @ direction, direction)
        tilts *= 1e-6 / np.maximum(np.linalg.norm(tilts, axis=1, keepdims=True), 1e-300)
        origin, wavelength = tuple(start + distance * direction), self.source.wavelengths[0]
        probes = [
            RaySource(position=origin, direction=tuple(direction + tilt), wavelength=wavelength)
            for tilt in (np.zeros(3), *tilts)
        ]
        hits = self.reaching(trace(replace(self._open, sources=probes), depth=back, budget=4000))
        hits = hits[routes(hits.tree, int(front.routes[row]))[hits.row] == front.routes[strand.history[0]]]
        first = np.unique(hits.source, return_index=True)[1]
        if len(first) <= dimensions:
            return None
        moved, turned = (sides(each[first][None])[0] for each in places(front.mesh, hits))
        if not np.linalg.det(moved):
            return None
        bend = np.linalg.solve(moved, turned)
        return np.asarray((bend + bend.T) / 2)

    def _wave(self, strand: Strand) -> AngularSpectrum | None:
        passages, coarse = self._passages(strand), strand.pieces[0][1].sum()
        cutting = [each for each in passages if masks.cuts(each.stop, each.points.reshape(-1, 2))]
        if not cutting:
            return self._at_focus(strand, coarse)
        main = min(cutting, key=lambda each: (masks.clearance(each.stop, each.points) > 0).mean())
        ray = int((main.points[:coarse] ** 2).sum(2).argmin())
        bend = self._bend(strand, main.back, main.stop, ray)
        survey = None if bend is None else self._survey(strand, bend, main, passages)
        if survey is not None and not len(survey):
            return None
        wave = None
        if bend is not None and survey is not None:
            wave = self._sampled(
                strand, bend, [main, *(each for each in cutting if each is not main)], survey
            )
        if wave:
            self.behind_stop = max(self.behind_stop, float(strand.power.sum()))
        elif bend is None or strand.wavelength > np.abs(bend).max() * self.pixels.size**2:
            self.limits.append(SHARP_SHADOW)  # otherwise its fringes are finer than a pixel
        elif self._focused(strand):
            self.limits.append(NO_SPOT)
        return wave

    def _at_focus(self, strand: Strand, coarse: int) -> AngularSpectrum | None:
        """The pupil is the last surface at which the beam is about its widest, or failing that infinity."""
        widths = np.array([_span(strand.earlier("start", back)).max() for back in range(len(strand.history))])
        back, slopes = int(np.argmax(widths > widths.max() / 2)), strand.slope[:coarse]
        bend = self._bend(strand, back, None, int(((slopes - slopes.mean((0, 1))) ** 2).sum(2).argmin()))
        shown = self._shown(strand, strand.place).max(1) > 0
        for each in [*([] if bend is None else [bend]), np.zeros((slopes.shape[2],) * 2)]:
            survey = np.concatenate([strand.slope - strand.place @ each, strand.place], 2)[shown]
            if wave := self._sampled(strand, each, [], survey.reshape(-1, survey.shape[2])):
                return wave
        self.limits.append(NO_SPOT)
        return None

    def _survey(self, strand: Strand, bend: Floats, main: Passage, passages: list[Passage]) -> Floats:
        """Rows of w, the place on the screen and that on the stop, over the lit part of its openings."""
        dimensions, box = len(bend), _bounds(main.points)
        if masks.on_sheet(main.stop, main.points):
            box = np.clip(box, -masks.reach(main.stop), masks.reach(main.stop))
        along = [0, 1] if dimensions == 2 else [int(_span(main.points).argmax())]
        others = [each for each in passages if each is not main]
        columns = [
            strand.slope - strand.place @ bend,
            strand.place,
            *(each.points for each in (main, *others)),
        ]
        corners = main.points[..., along]
        cut = _tubes(corners, corners[..., 0], corners, np.concatenate(columns, 2))
        grid = [np.linspace(box[0, axis], box[1, axis], 4001 if dimensions == 1 else 97) for axis in along]
        found = np.real(cut.at(*grid).field)
        own, *rest = np.split(found[:, 2 * dimensions :], len(passages), axis=1)
        lit = masks.clearance(main.stop, own) > -max(each[1] - each[0] for each in grid)
        if not lit.any() or not (np.ptp(own[lit], axis=0)[along] > 0).all():
            return found[:0]
        sine = strand.wavelength / min(masks.detail(main.stop).min(), _span(own[lit]).max())
        for other, points in zip(others, rest, strict=True):
            way = other.optical_path - main.optical_path
            spread = 2 * np.sqrt(strand.wavelength * abs(way)) + 2 * sine * max(way, 0)
            if abs(way) > 1e-3 and masks.clearance(other.stop, points[lit]).min() < spread:
                self.limits.append(SECOND_EDGE)
        for row in strand.history[1 : main.back + 1]:
            rim = getattr(self.scene.elements[strand.tree.element[row]], "height", np.inf) / 2
            if 2 * sine * (strand.tree.end_path[row] - main.optical_path) > rim:
                self.limits.append(SECOND_EDGE)
        return np.asarray(found[lit, : 2 * dimensions + 2])

    def _grid(
        self, strand: Strand, pupil: Floats, landing: Floats, detail: Floats
    ) -> tuple[list[Floats], Floats, bool] | None:
        """The best samples of w that there is room for, their window, and whether it encloses the light.

        Steps of w repeat the pattern every λ/step, so no ray may land that far from a point of the window.
        """
        extent, reach = pupil[1] - pupil[0], self.pixels.reach
        room = min(self._room / 2, _MOST_SAMPLES)
        plenty = min(room, 2**16)
        pairs = (1 + len(self.waves) // 2) / 4  # the cost of adding it to the waves before it
        for fringes, spare, most in [
            *((np.inf, spare, plenty) for spare in (32, 8, 3)),
            *((np.inf, spare, room) for spare in (3, 1.5) if len(extent) == 1),
            *((*each, room) for each in ((60, 3), (30, 2), (15, 1.3))),
        ]:
            wanted = landing + np.outer([-1, 1], fringes * strand.wavelength / detail)
            window = np.clip(wanted, -reach, reach)
            period = spare * np.maximum(window[1] - landing[0], landing[1] - window[0])
            least = extent / detail * min(8 * spare, 64 if len(extent) == 1 else 32)
            counts = np.ceil(
                np.maximum(np.maximum(extent * period / strand.wavelength, least), 32 + 8 * spare)
            )
            points = (window[1] - window[0]) * (extent / strand.wavelength + 1.5 / self.pixels.size)
            if (
                counts.prod() <= most
                and max(4 * pairs - 1, 1) * points.prod()
                <= 2 * room + 4 * (2 * reach / self.pixels.size).prod()
            ):
                self._room -= counts.prod() + pairs * points.prod()
                axes = [
                    low + size * (np.arange(-1, count + 1) + 0.5) / count
                    for low, size, count in zip(pupil[0], extent, counts, strict=True)
                ]
                return axes, window, bool((window == wanted).all())
        return None

    def _sampled(
        self, strand: Strand, bend: Floats, cutting: list[Passage], survey: Floats
    ) -> AngularSpectrum | None:
        dimensions, place, wavelength = len(bend), strand.place, strand.wavelength
        w = strand.slope - place @ bend
        pupil, landing = _bounds(survey[:, :dimensions]), _bounds(survey[:, dimensions : 2 * dimensions])
        extent = pupil[1] - pupil[0]
        if cutting:  # since the survey may stop short of an edge
            pupil += np.outer([-1, 1], extent) / (1000 if dimensions == 1 else 48)
        used = ((w.max(1) >= pupil[0]) & (w.min(1) <= pupil[1])).all(1)
        if not cutting:
            used &= self._shown(strand, place).max(1) > 0
        if not extent.all() or strand.folded(w, strand.power * used) > 2e-3:
            return None
        detail, scales = extent, list[Floats]()
        for each in cutting:  # mm on the stop for each unit of w
            steps, moves = sides(w[used]).reshape(-1, dimensions), sides(each.points[used]).reshape(-1, 2)
            scales.append(np.linalg.lstsq(steps, moves)[0].astype(np.float64))
            detail = np.minimum(detail, 1 / (abs(scales[-1]) / masks.detail(each.stop) + 1e-300).max(1))
        if not (grid := self._grid(strand, pupil, landing, detail)):
            return None
        axes, window, enclosed = grid

        fields, paths = strand.gather(lambda front: front.hits.field), strand.gather(lambda front: front.path)
        central = np.unravel_index(((w - pupil.mean(0)) ** 2).sum(2).argmin(), paths.shape)
        polarization = fields[central] / np.linalg.norm(fields[central])
        amplitude = np.linalg.norm(fields, axis=2) * np.exp(1j * np.angle(fields @ polarization.conj()))
        amplitude *= _phase(strand, w, used) * np.concatenate(
            [
                gain(front.mesh, Cells(front.cells.cell[mine], front.cells.ends[mine], mine), cell_size(part))
                for front, mine, part in strand.split(w)
            ]
        )
        carried = np.concatenate([amplitude[..., None], *(each.points for each in cutting)], 2)
        eikonal = paths - ((strand.slope + w) * place).sum(2) / 2
        found = _tubes(w[used], eikonal[used], -place[used], carried[used]).at(*axes)
        values = found.field[:, 0] * np.exp(2j * np.pi / wavelength * found.optical_path)
        cell = np.array([each[1] - each[0] for each in axes])
        for number, (each, scale) in enumerate(zip(cutting, scales, strict=True)):
            points = found.field[:, 1 + 2 * number : 3 + 2 * number].real
            values *= masks.transmission(each.stop, points, cell[:, None] * scale)
        if not cutting:  # the rim falls between samples, so the rays say how much power it holds
            wanted = strand.power @ (self._shown(strand, place) ** 2).mean(1)
            values *= self._shown(strand, -found.slope[:, :dimensions])
            values *= np.sqrt(wanted / ((abs(values) ** 2).sum() * cell.prod() or 1))
        whole = np.zeros([len(each) for each in axes], np.complex128)
        whole.flat[found.point] = values
        if cutting:
            self._check_spread(wavelength, scales[0], detail, extent, abs(window[::-1] - landing).max(0))
        return AngularSpectrum(
            tuple(axes), whole, bend, window, enclosed, wavelength, polarization, float(paths[central])
        )

    def _check_spread(
        self, wavelength: float, scale: Floats, detail: Floats, extent: Floats, far: Floats
    ) -> None:
        """Light that lands `far` from its ray was turned at the stop by a sine of far / scale."""
        lobes = np.minimum(far, 3 * wavelength / detail)
        if (lobes / np.linalg.norm(scale, axis=1)).max() > _NARROW:
            self.limits.append(WIDE)
        if (lobes * extent).max() > 0.3 * (self.source.coherence_length or np.inf):
            self.limits.append(SHORT_COHERENCE)


def _phase(strand: Strand, w: Floats, used: Bools) -> complex:
    """The constant that makes the integral agree with the rays wherever they hold, by stationary phase."""
    moved = sides(
        strand.place + PAST * strand.slope / strand.gather(lambda front: front.hits.index)[..., None]
    )
    turned = sides(w)
    signature = np.sign(determinant(moved) * determinant(turned))
    if w.shape[2] == 2:  # the signs of the two eigenvalues of dy/dw, added
        trace_ = determinant(moved + turned) - determinant(moved) - determinant(turned)
        signature = (signature + 1) * np.sign(trace_ * determinant(turned))
    lines = np.concatenate([front.focal_lines[mine] for front, mine in strand.pieces])
    eighths = (signature.astype(np.intp) - 2 * lines) % 8
    return complex(np.exp(0.25j * np.pi * np.bincount(eighths, strand.power * used).argmax()))
