"""The rays in a thin film, the chain of their phasors, and the exact sum that it approaches."""

import math

import numpy as np

from sphl_app.course.interference import _film as model
from sphl_app.course.interference._drawing import arrows, xy
from sphl_app.course.interference._film import FILMS, Settings, Traced
from sphl_app.kit.definition import Figure, Gesture, Layout, Quality
from sphl_app.kit.frame import Action, Frame, Readout
from sphl_app.kit.marks import Curve, Handle, Image, Label, Lines, Mark, Points
from sphl_app.kit.optics import ray_columns, ray_lines
from sphl_app.kit.quantities import quantity, round_up, subscript
from sphl_app.kit.views import Axis, Plot, Stage
from sphl_core.analysis.films import airy
from sphl_core.arrays import Complexes, Floats
from sphl_core.light.color import srgb_bytes

_COLORS = ("blue", "pink")  # of the reflected rays and their arrows, in turn


def _scene(controls: Settings, traced: Traced, tunneling: bool) -> Stage:
    """In µm, with the light coming from above."""
    tree, deep, angle = traced.tree, controls.thickness_nm / 1000, math.radians(controls.angle)
    size = max(0.4, deep)
    extent, far = (-1.3 * size, 2.9 * size, -1.55 * size, 1.05 * size), 30 * size
    segments = 1000 * np.concatenate([tree.start, tree.extended(0.05)], 1)[:, [1, 0, 4, 3]] * [1, -1, 1, -1]
    rest = np.delete(np.arange(len(tree)), traced.rows)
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
    for parity, color in enumerate(_COLORS):
        rows, along = traced.rows[parity::2], size * (0.95, 0.6)[parity]
        marks.append(ray_lines(segments[rows], tree.power[rows], color, parity + 2 * np.arange(len(rows))))
        for row in rows[:2].tolist():
            at = (segments[row, 0] + along * math.sin(angle), along * math.cos(angle))
            marks.append(
                Label(at, f"Out{subscript(int(tree.meetings[row]) - 1)}", color, "left", (9, -6), 12)
            )
    for index, y in zip(controls.indices, (0.12 * size, -deep / 2, -deep - 0.14 * size), strict=True):
        marks.append(Label((extent[0], y), f"n = {index:g}", "muted", "left", (10, 0), 12))
    if tunneling:
        marks.append(Label((0.15 * size, -deep / 2), "no ray enters, but the wave tunnels", "violet", "left"))
    grip = (-0.9 * size * math.sin(angle), 0.9 * size * math.cos(angle))
    marks.append(Handle("ray", grip, "The incoming ray", "amber"))
    return Stage(marks, extent, unit="µm")


def _phasors(traced: Traced, exact: complex, orbit: Complexes) -> Stage:
    """`orbit` holds the exact sum at every thickness, so a view around it holds still under a drag."""
    first = complex(traced.arrows[0]) if len(traced.arrows) else 1
    turn = abs(first) / first  # the first arrow points right
    joints = turn * np.concatenate([[0], np.cumsum(traced.arrows)])
    second = float(abs(traced.arrows[1:2]).sum())
    held = xy([0, *turn * orbit, *joints, *(abs(first) + second * np.array([1, 1j, -1, -1j])) * bool(second)])
    low, high = held.min(0), held.max(0)
    size = max(float((high - low).max()), 1e-6)
    marks: list[Mark] = [
        Lines([(-9, 0, 9, 0), (0, -9, 0, 9)], "faint", 1),
        arrows(0, joints[-1], "amber", 3.5),
    ]
    for parity, color in enumerate(_COLORS):
        steps = np.arange(parity, len(traced.arrows), 2)
        marks.append(arrows(joints[steps], joints[steps + 1], color, 2, steps))
    for number in np.flatnonzero(abs(traced.arrows[:3]) > 0.1 * size).tolist():
        middle, way = (joints[number] + joints[number + 1]) / 2, joints[number + 1] - joints[number]
        side = way / abs(way) * (-1j if joints[-1].imag > 0 else 1j)
        name = f"Out{subscript(int(traced.tree.meetings[traced.rows[number]]) - 1)}"
        offset = (22 * side.real, 13 * side.imag)
        marks.append(Label((middle.real, middle.imag), name, _COLORS[number % 2], offset=offset, size=12))
    marks += [
        Points(xy([turn * exact]), "ink", 14, shape="ring", name="exact"),
        Lines(np.empty((0, 4)), "amber", 3.5, name="sum of the rays"),
    ]
    (left, bottom), (right, top) = low - 0.08 * size, high + 0.08 * size
    return Stage(marks, (left, right, bottom, top), "Reflected phasors", unit="")


def _colors(controls: Settings, most: float, quality: Quality) -> Stage:
    color = model.daylight_colors(controls.indices, controls.angle, most, fine=quality is Quality.FINE)
    gain, here = 1 / min(round_up(max(float(color.max()), 1e-6)), 1), controls.thickness_nm
    ticks = np.linspace(0, most, 6 if most == 1000 else 7)
    marks: list[Mark] = [
        Image(srgb_bytes(gain * color)[None], (0, most, 0, 1)),
        Lines([(here, 0, here, 1)], "stage", 4),
        Lines([(here, 0, here, 1)], "green", 1.5),
        *(Label((x, 0), f"{x:g}" + " nm" * (x == most), offset=(0, -12), size=11) for x in ticks.tolist()),
        Handle("thickness", (here, 1), "The film's thickness", "green", "x"),
    ]
    extent, subtitle = (-0.035 * most, 1.035 * most, -0.3, 1.15), f"brightened {quantity(gain, '×', 2)}"
    return Stage(marks, extent, "Color in daylight", subtitle, "", stretch=True, tap="thickness")


def _curve(controls: Settings, thickness: Floats, curve: Floats, summed: float, exact: float) -> Plot:
    top, here = min(round_up(max(105 * curve.max(), 0.1)), 105), controls.thickness_nm
    if 100 * summed > top:  # a partial sum can overshoot
        top = round_up(105 * summed)
    marks: list[Mark] = [
        Curve(xy(thickness + 100j * curve), "muted", 1.75),
        Lines([(here, 0, here, top)], "green", 1.5),
        Points([(here, 100 * summed)], "amber", 9, name="rays"),
        Points([(here, 100 * exact)], "ink", 14, shape="ring", name="exact"),
    ]
    x, y = Axis("thickness", 0, thickness[-1], "nm"), Axis("reflected", 0, top, "%")
    return Plot(
        marks, x, y, "Reflection", f"{controls.polarization}, {controls.wavelength:g} nm", tap="thickness"
    )


def _partial_sum(rays: int, summed: float, exact: float) -> str:
    """Why the traced rays' sum is not the exact one, if it is not."""
    if quantity(summed, "%", 4) == quantity(exact, "%", 4):
        return ""
    traced = "one reflected ray" if rays == 1 else f"{rays} reflected rays"
    if summed > 1:
        return (
            f"A partial sum of waves can pass 100 %: it holds just {traced}, and those left out would "
            "cancel the excess. No light is made."
        )
    return f"The sum holds just {traced}. The theory adds all that follow, out to any depth."


def draw(controls: Settings, quality: Quality) -> Frame:
    traced = model.traced(controls)
    s, p = airy(controls.indices, controls.thickness_nm * 1e-6, controls.angle, controls.wavelength)
    film, summed = s if controls.polarization == "s" else p, float(abs(traced.arrows.sum()) ** 2)
    most = 1000.0 if controls.thickness_nm <= 1000 else 3000.0
    inside = controls.n2**2 - (controls.n1 * math.sin(math.radians(controls.angle))) ** 2
    wave = controls.wavelength / math.sqrt(inside) if inside > 0 else math.inf
    # The extremes lie at quarter waves. Near grazing they are so narrow that even steps would miss some.
    extremes = np.arange(0, most, min(wave / 4, most))
    thickness = np.union1d(np.linspace(0, most, 601 if quality is Quality.FINE else 301), extremes)
    every = airy(controls.indices, 1e-6 * thickness, controls.angle, controls.wavelength)[film is p]
    tunneling = inside < 0 and controls.thickness_nm > 0 and float(film.T) > 0
    summed, exact = round(summed, 20), round(float(film.R), 20)  # what is less is rounding
    note = _partial_sum(len(traced.rows), summed, exact)
    if tunneling:
        note = (
            f"Past the critical angle rays say that all is reflected. Yet {quantity(float(film.T), '%')} "
            "tunnels across the film, which only the exact wave can do."
        )
    actions = [
        Action(f"{name} wave", {"thickness_nm": round(wave / parts, 2)})
        for name, parts in (("Quarter", 4), ("Half", 2))
        if wave / parts <= 3000
    ]
    readouts = [
        Readout("R_rays", summed, "Sum of the traced rays", "%", exact, 4, "amber"),
        Readout("R_s", round(float(s.R), 20), "Exact, s", "%", digits=4),
        Readout("R_p", round(float(p.R), 20), "p", "%", digits=4),
        Readout("T_s", float(s.T), unit="%"),
        Readout("T_p", float(p.T), unit="%"),
    ]
    kinds = {tuple(each[key] for key in ("n1", "n2", "n3")): name for name, each in FILMS.items()}
    return Frame(
        {
            "scene": _scene(controls, traced, tunneling),
            "phasors": _phasors(traced, complex(film.r), every.r),
            "colors": _colors(controls, most, quality),
            "curve": _curve(controls, thickness, every.R, summed, exact),
        },
        readouts,
        f"A film {quantity(controls.thickness_nm, 'nm')} thick reflects {quantity(exact, '%')} of "
        f"{controls.polarization} light. The sum of {len(traced.rows)} traced rays gives "
        f"{quantity(summed, '%')}. {note}".strip(),
        note,
        idle=["depth"] if inside < 0 else [],
        actions=actions,
        chosen={"film": kinds.get(controls.indices, "")},
        data=lambda: {"rays": ray_columns(traced.tree)},
        scene=lambda: traced.scene,
    )


def _tilt(_controls: Settings, to: Gesture) -> dict[str, float]:
    return {"angle": math.degrees(math.atan2(max(-to.x, 0), max(to.y, 0)))}


FIGURE = Figure(
    "thin-film",
    "A thin film, ray by ray",
    "Raise the depth and the chain of arrows closes in on the exact answer. Then change the thickness.",
    Settings,
    draw,
    Layout(("scene phasors", "colors curve"), (1.5, 1), (1.55, 1), aspect=2.1),
    {"ray": _tilt, "thickness": lambda _, to: {"thickness_nm": to.x}},
)
