"""The rays in a thin film, the chain of their phasors, and the exact sum that it approaches."""

import math

import numpy as np

from sphl_core.analysis.films import airy
from sphl_core.figures.interference import _film as model
from sphl_core.figures.interference._drawing import arrows, xy
from sphl_core.figures.interference._film import FILMS, Settings, Traced
from sphl_core.figures.kit.figure import Figure, Gesture, Layout, Quality
from sphl_core.figures.kit.frame import Action, Frame, Readout
from sphl_core.figures.kit.marks import Curve, Handle, Image, Label, Lines, Mark, Points
from sphl_core.figures.kit.numbers import quantity, round_up, subscript
from sphl_core.figures.kit.optics import ray_columns, ray_lines
from sphl_core.figures.kit.views import Axis, Plot, Stage
from sphl_core.light.color import srgb_bytes
from sphl_core.tracing.tree import Fate

_COLORS = ("blue", "pink")  # of the reflected rays and their arrows, in turn


def _scene(controls: Settings, traced: Traced, tunneling: bool) -> Stage:
    """In µm, with the light coming from above."""
    tree, deep, angle = traced.tree, controls.thickness_nm / 1000, math.radians(controls.angle)
    size = max(0.4, deep)
    extent, far = (-1.3 * size, 2.9 * size, -1.55 * size, 1.05 * size), 30 * size
    segments = 1000 * np.concatenate([tree.start, tree.extended(0.05)], 1)[:, [1, 0, 4, 3]] * [1, -1, 1, -1]
    rest = np.setdiff1d(np.arange(len(tree)), traced.rows)
    rest = rest[(tree.fate[rest] != Fate.CUT) | (tree.direction[rest, 0] > 0) & (controls.depth % 2 == 1)]
    marks: list[Mark] = [
        Curve([(-far, top), (far, top), (far, low), (-far, low)], color, 0, fill=fill, closed=True)
        for top, low, color, fill in (
            (far, 0, "glass", min(0.25 * (controls.n1 - 1), 0.2)),
            (0, -deep, "green", 0.16),
            (-deep, -far, "glass", min(0.25 * (controls.n3 - 1), 0.2)),
        )
        if fill
    ]
    marks += [
        Lines([(-far, 0, far, 0), (-far, -deep, far, -deep)], "green", 1.25),
        ray_lines(segments[rest], tree.power[rest]),
    ]
    for number, row in enumerate(traced.rows.tolist()):
        color, along = _COLORS[number % 2], size * (0.85, 0.6)[number % 2]
        marks.append(ray_lines(segments[[row]], tree.power[[row]], color, [number]))
        if number < 5:
            at = (segments[row, 0] + along * math.sin(angle), along * math.cos(angle))
            marks.append(Label(at, f"Out{subscript(int(tree.meetings[row]) - 1)}", color, size=12))
    for index, y in zip(controls.indices, (0.12 * size, -deep / 2, -deep - 0.14 * size), strict=True):
        marks.append(Label((extent[0], y), f"n = {index:g}", "muted", "left", (10, 0), 12))
    if tunneling:
        marks.append(Label((0.15 * size, -deep / 2), "no ray enters, but the wave tunnels", "violet", "left"))
    grip = (-0.9 * size * math.sin(angle), 0.9 * size * math.cos(angle))
    marks.append(Handle("ray", grip, "The incoming ray", "amber"))
    return Stage(marks, extent, unit="µm")


def _phasors(traced: Traced, exact: complex) -> Stage:
    joints = np.concatenate([[0], np.cumsum(traced.arrows)])
    # The first arrow points right, whatever its phase. All that follow lie within twice its length or so.
    first = complex(traced.arrows[0]) if len(traced.arrows) else 1
    joints, exact = joints * abs(first) / first, exact * abs(first) / first
    lengths = np.append(abs(traced.arrows), [0, 0])
    swing = max(lengths[1:].sum(), 0.45 * lengths[0], 0.8 * abs(exact - abs(first)), 1e-6)
    left, right = min(0, lengths[0] - swing), lengths[0] + swing
    marks: list[Mark] = [
        Lines([(-9, 0, 9, 0), (0, -9, 0, 9)], "faint", 1),
        arrows(0, joints[-1], "amber", 3.5),
    ]
    for parity, color in enumerate(_COLORS):
        number = np.arange(parity, len(traced.arrows), 2)
        marks.append(arrows(joints[number], joints[number + 1], color, 2, number))
    for number in np.flatnonzero(lengths[:4] > 0.15 * swing).tolist():
        middle, way = (joints[number] + joints[number + 1]) / 2, joints[number + 1] - joints[number]
        side = way / abs(way) * (-1j if joints[-1].imag > 0 else 1j)
        name = f"Out{subscript(int(traced.tree.meetings[traced.rows[number]]) - 1)}"
        offset = (22 * side.real, 13 * side.imag)
        marks.append(Label((middle.real, middle.imag), name, _COLORS[number % 2], offset=offset, size=12))
    marks += [
        Points(xy([exact]), "ink", 14, shape="ring", name="exact"),
        Lines(np.empty((0, 4)), "amber", 3.5, name="sum of the rays"),
    ]
    margin = 0.12 * swing
    extent = (left - margin, right + margin, -swing - margin, swing + margin)
    return Stage(marks, extent, "Reflected phasors", unit="")


def _curve(controls: Settings, summed: float, exact: float, quality: Quality) -> Plot:
    most, axis = 1000.0 if controls.thickness_nm <= 1000 else 3000.0, "sp".index(controls.polarization)
    thickness = np.linspace(0, most, 601)
    curve = 100 * airy(controls.indices, 1e-6 * thickness, controls.angle, controls.wavelength)[axis].R
    color = model.daylight_colors(controls.indices, controls.angle, most, fine=quality is Quality.FINE)
    top = round_up(max(curve.max(), 0.1))
    marks: list[Mark] = [
        Image(srgb_bytes(color / max(color.max(), 1e-9))[None], (0, most, 1.1 * top, 1.7 * top)),
        Curve(xy(thickness + 1j * curve), "ink", 1.75, name=f"exact, at {controls.wavelength:g} nm"),
        Lines([(controls.thickness_nm, 0, controls.thickness_nm, 1.7 * top)], "green", 1.5),
        Points([(controls.thickness_nm, min(100 * summed, 1.6 * top))], "amber", 9, name="sum of the rays"),
        Points([(controls.thickness_nm, 100 * exact)], "ink", 14, shape="ring"),
        Handle("thickness", (controls.thickness_nm, 1.1 * top), "The film's thickness", "green", "x"),
    ]
    x, y = Axis("thickness", 0, most, "nm"), Axis("reflected", 0, 1.7 * top, "%")
    return Plot(marks, x, y, "Reflection", "above it, the film’s color in daylight", tap="thickness")


def draw(controls: Settings, quality: Quality) -> Frame:
    traced = model.traced(controls)
    s, p = airy(controls.indices, controls.thickness_nm * 1e-6, controls.angle, controls.wavelength)
    film, summed = s if controls.polarization == "s" else p, float(abs(traced.arrows.sum()) ** 2)
    inside = controls.n2**2 - (controls.n1 * math.sin(math.radians(controls.angle))) ** 2
    tunneling = inside < 0 and controls.thickness_nm > 0 and float(film.T) > 0
    note = ""
    if tunneling:
        note = (
            f"Past the critical angle rays say that all is reflected. Yet {quantity(float(film.T), '%')} "
            "tunnels across the film, which only the exact wave can do."
        )
    wave = controls.wavelength / math.sqrt(inside) if inside > 0 else math.inf
    actions = [
        Action(f"{name} wave", {"thickness_nm": round(wave / parts, 2)})
        for name, parts in (("Quarter", 4), ("Half", 2))
        if wave / parts <= 3000
    ]
    readouts = [
        Readout("R_rays", summed, "Sum of the traced rays", "%", float(film.R), 4, "amber"),
        Readout("R_s", float(s.R), "Exact, s", "%", digits=4),
        Readout("R_p", float(p.R), "p", "%", digits=4),
        Readout("T_s", float(s.T), unit="%"),
        Readout("T_p", float(p.T), unit="%"),
    ]
    kinds = {tuple(each[key] for key in ("n1", "n2", "n3")): name for name, each in FILMS.items()}
    return Frame(
        {
            "scene": _scene(controls, traced, tunneling),
            "phasors": _phasors(traced, complex(film.r)),
            "curve": _curve(controls, summed, float(film.R), quality),
        },
        readouts,
        f"A film {quantity(controls.thickness_nm, 'nm')} thick reflects {quantity(float(film.R), '%')} of "
        f"{controls.polarization} light. The sum of {len(traced.rows)} traced rays gives "
        f"{quantity(summed, '%')}. {note}".strip(),
        note,
        idle=["depth"] if inside < 0 else [],
        actions=actions,
        chosen={"film": kinds.get(controls.indices, "")},
        data=lambda: {"rays": ray_columns(traced.tree)},
    )


def _tilt(_controls: Settings, to: Gesture) -> dict[str, float]:
    return {"angle": math.degrees(math.atan2(max(-to.x, 0), max(to.y, 0)))}


FIGURE = Figure(
    "thin-film",
    "A thin film, ray by ray",
    "Raise the depth and the chain of arrows closes in on the exact answer. Then change the thickness.",
    Settings,
    draw,
    Layout(("scene phasors", "curve curve"), (1.6, 1), (1.35, 1), aspect=2.1),
    {"ray": _tilt, "thickness": lambda _, to: {"thickness_nm": to.x}},
)
