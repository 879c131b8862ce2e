"""The rays in a thin film, the chain of their phasors, and the exact sum that it approaches."""

import math
from functools import lru_cache

import numpy as np

from sphl_app.kit import (
    Axis,
    Controls,
    Layout,
    Paths,
    Sketch,
    choice,
    count,
    figure,
    quantity,
    slider,
    wavelength,
)
from sphl_app.kit.angles import polar
from sphl_app.kit.phasors import arrows, xy
from sphl_app.kit.quantities import round_up, subscript
from sphl_core import Absorber, Block, RaySource, Scene
from sphl_core.analysis.films import airy, daylight_colors
from sphl_core.arrays import Complexes, Floats
from sphl_core.checks import SHORTEST
from sphl_core.light.color import srgb_bytes
from sphl_core.light.polarization import to_jones
from sphl_core.sampling import midpoints

FILMS = {
    "diamond": {"n1": 1.0, "n2": 2.42, "n3": 1.0, "thickness_nm": 260.0, "angle": 55.0},
    "soap": {"n1": 1.0, "n2": 1.33, "n3": 1.0, "thickness_nm": 320.0, "angle": 30.0},
    "coating": {"n1": 1.0, "n2": 1.38, "n3": 1.52, "thickness_nm": 100.0, "angle": 10.0},
    "gap": {"n1": 1.52, "n2": 1.0, "n3": 1.52, "thickness_nm": 150.0, "angle": 45.0},
}
SIZE = 100.0  # mm, so that even grazing rays stay in the film
LEAD = 0.01  # mm from the source to the film
COLORS = ("blue", "pink")  # of the reflected rays and their arrows, in turn


class Settings(Controls):
    film = choice("Film", "diamond", {name: name.capitalize() for name in FILMS}, presets=FILMS)
    thickness_nm = slider("Thickness", 260, 0, 3000, "nm", color="green")
    angle = slider("Angle of incidence", 55, 0, 89.9, "°", color="amber")
    depth = count("Depth", 6, 0, 20, color="blue")
    polarization = choice("Polarization", "s", {"s": "s", "p": "p"}, more=True)
    wavelength = wavelength(550, more=True)
    n1 = slider("Index above", 1, 1, 3.6, more=True)
    n2 = slider("Index of the film", 2.42, 1, 3.6, color="green", more=True)
    n3 = slider("Index below", 1, 1, 3.6, more=True)

    @property
    def indices(self) -> tuple[float, float, float]:
        return self.n1, self.n2, self.n3


def _scene(s: Settings) -> Scene:
    """Light comes along +x and first meets the film at the origin."""
    thickness = s.thickness_nm * 1e-6
    thickness *= thickness >= SHORTEST
    layers = [
        Block(position=(x, 0, 0), thickness=deep, height=SIZE, material=index, opaque=True)
        for x, deep, index in ((0, thickness, s.n2), (thickness, 0.02, s.n3))
        if deep
    ]
    floor = Absorber(position=(0.01, 0, 0), height=2 * SIZE)  # the lower medium has no far side
    start, aim, state = (*polar(-LEAD, s.angle), 0), (*polar(1, s.angle), 0), 90 * (s.polarization == "s")
    ray = RaySource(position=start, direction=aim, wavelength=s.wavelength, polarization=state)
    return Scene([*layers, floor], [ray], s.n1, s.depth, 1e-9)


def _chain(s: Settings, reflected: Paths) -> Complexes:
    """The amplitudes of the reflected rays on one wavefront, over the incident one."""
    extra = reflected.optical_path - s.n1 * (LEAD + (reflected.start * reflected.direction).sum(1))
    amplitudes = to_jones(reflected.direction, reflected.field)[:, int(s.polarization == "s")]
    return np.asarray(amplitudes * np.exp(2e6j * np.pi * extra / s.wavelength))


def _name(reflected: Paths, number: int) -> str:
    return f"Out{subscript(int(reflected.meetings[number]) - 1)}"


def _film(s: Settings, sketch: Sketch, light: Paths, reflected: Paths, tunneling: bool) -> None:
    """In µm, with the light coming from above."""
    deep = s.thickness_nm / 1000
    size = max(0.4, deep)
    stage, far = (
        sketch.stage("scene", (-1.3 * size, 2.9 * size, -1.55 * size, 1.05 * size), unit="µm"),
        30 * size,
    )
    stage.project = lambda points: points[:, [1, 0]] * (1000, -1000)
    stage.handle("angle", lambda angle: polar(0.9 * size, 90 + angle), "The incoming ray")
    stage.region((-far, far, 0, far), "glass", min(0.25 * (s.n1 - 1), 0.2))
    stage.region((-far, far, -deep, 0), "green", 0.16)
    stage.region((-far, far, -far, -deep), "glass", min(0.25 * (s.n3 - 1), 0.2))
    stage.lines([(-far, 0, far, 0), (-far, -deep, far, -deep)], "green", 1.25)
    stage.rays(light - reflected, reach=0.05)
    for parity, color in enumerate(COLORS):
        numbers = np.arange(parity, len(reflected), 2)
        stage.rays(reflected[numbers], color, tags=numbers, reach=0.05)
        for number in numbers[:2].tolist():
            at = polar(size * (0.95, 0.6)[parity], 90 - s.angle, (1000 * reflected.start[number, 1], 0))
            stage.label(at, _name(reflected, number), color, "left", (9, -6), 12)
    for index, y in zip(s.indices, (0.12 * size, -deep / 2, -deep - 0.14 * size), strict=True):
        stage.label((-1.3 * size, y), f"n = {index:g}", "muted", "left", (10, 0), 12)
    if tunneling:
        stage.label((0.15 * size, -deep / 2), "no ray enters, but the wave tunnels", "violet", "left")


def _phasors(sketch: Sketch, reflected: Paths, chain: Complexes, exact: complex, orbit: Complexes) -> None:
    """`orbit` holds the exact sum at every thickness, so a view around it holds still under a drag."""
    first = complex(chain[0]) if len(chain) else 1
    turn = abs(first) / first  # the first arrow points right
    joints = turn * np.concatenate([[0], np.cumsum(chain)])
    second = float(abs(chain[1:2]).sum())
    held = xy([0, *turn * orbit, *joints, *(abs(first) + second * np.array([1, 1j, -1, -1j])) * bool(second)])
    low, high = held.min(0), held.max(0)
    size = max(float((high - low).max()), 1e-6)
    (left, bottom), (right, top) = low - 0.08 * size, high + 0.08 * size
    stage = sketch.stage("phasors", (left, right, bottom, top), "Reflected phasors", unit="")
    stage.lines([(-9, 0, 9, 0), (0, -9, 0, 9)], "faint", 1)
    stage.add(arrows(0, joints[-1], "amber", 3.5))
    for parity, color in enumerate(COLORS):
        steps = np.arange(parity, len(chain), 2)
        stage.add(arrows(joints[steps], joints[steps + 1], color, 2, steps))
    for number in np.flatnonzero(abs(chain[:3]) > 0.1 * size).tolist():
        middle, way = (joints[number] + joints[number + 1]) / 2, joints[number + 1] - joints[number]
        side = way / abs(way) * (-1j if joints[-1].imag > 0 else 1j)
        offset, color = (22 * side.real, 13 * side.imag), COLORS[number % 2]
        stage.label((middle.real, middle.imag), _name(reflected, number), color, offset=offset, size=12)
    stage.points(xy([turn * exact]), "ink", 14, shape="ring", name="exact")
    stage.lines(np.empty((0, 4)), "amber", 3.5, name="sum of the rays")


@lru_cache(maxsize=4)
def _daylight(indices: tuple[float, float, float], angle: float, most: float, draft: bool) -> Floats:
    return daylight_colors(indices, 1e-6 * most * midpoints(90 if draft else 360), angle, rough=draft)


def _colors(s: Settings, sketch: Sketch, most: float) -> None:
    color = _daylight(s.indices, s.angle, most, sketch.draft)
    gain = 1 / min(round_up(max(float(color.max()), 1e-6)), 1)
    extent, subtitle = (-0.035 * most, 1.035 * most, -0.3, 1.15), f"brightened {quantity(gain, '×', 2)}"
    stage = sketch.stage("colors", extent, "Color in daylight", subtitle, unit="", stretch=True)
    top = stage.handle("thickness_nm", lambda thickness: (thickness, 1), "The film's thickness")
    stage.on_tap("thickness_nm")
    stage.image(srgb_bytes(gain * color)[None], (0, most, 0, 1))
    stage.line((s.thickness_nm, 0), top, "stage", 4)
    stage.line((s.thickness_nm, 0), top, "green")
    for x in np.linspace(0, most, 6 if most == 1000 else 7).tolist():
        stage.label((x, 0), f"{x:g}" + " nm" * (x == most), offset=(0, -12), size=11)


def _curve(
    s: Settings, sketch: Sketch, thickness: Floats, curve: Floats, summed: float, exact: float
) -> None:
    top = min(round_up(max(105 * curve.max(), 0.1)), 105)
    if 100 * summed > top:  # a partial sum can overshoot
        top = round_up(105 * summed)
    axes = Axis("thickness", 0, thickness[-1], "nm"), Axis("reflected", 0, top, "%")
    plot = sketch.plot("curve", *axes, "Reflection", f"{s.polarization}, {s.wavelength:g} nm")
    plot.graph(thickness, 100 * curve, "muted", 1.75)
    plot.cursor("thickness_nm", 1.5, 1)
    plot.dot(s.thickness_nm, 100 * summed, "amber", 9, name="rays")
    plot.dot(s.thickness_nm, 100 * exact, "ink", 14, "ring", "exact")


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


@figure(
    Settings,
    "A thin film, ray by ray",
    "Raise the depth and the chain of arrows closes in on the exact answer. Then change the thickness.",
    Layout(("scene phasors", "colors curve"), (1.5, 1), (1.55, 1), aspect=2.1),
)
def draw(s: Settings, sketch: Sketch) -> None:
    light = sketch.trace(_scene(s))
    reflected = light.escaped[light.escaped.direction[:, 0] < 0]
    chain, both = _chain(s, reflected), airy(s.indices, s.thickness_nm * 1e-6, s.angle, s.wavelength)
    film = both[s.polarization == "p"]
    summed, exact = round(float(abs(chain.sum()) ** 2), 20), round(float(film.R), 20)  # less is rounding
    most = 1000.0 if s.thickness_nm <= 1000 else 3000.0
    inside = s.n2**2 - (s.n1 * math.sin(math.radians(s.angle))) ** 2
    wave = s.wavelength / math.sqrt(inside) if inside > 0 else math.inf
    # The extremes lie at quarter waves. Near grazing they are so narrow that even steps would miss some.
    extremes = np.arange(0, most, min(wave / 4, most))
    thickness = np.union1d(np.linspace(0, most, 301 if sketch.draft else 601), extremes)
    every = airy(s.indices, 1e-6 * thickness, s.angle, s.wavelength)[s.polarization == "p"]
    tunneling = inside < 0 and s.thickness_nm > 0 and float(film.T) > 0
    _film(s, sketch, light, reflected, tunneling)
    _phasors(sketch, reflected, chain, complex(film.r), every.r)
    _colors(s, sketch, most)
    _curve(s, sketch, thickness, every.R, summed, exact)

    sketch.readout("R_rays", summed, "Sum of the traced rays", "%", exact, digits=4, color="amber")
    sketch.readout("R_s", round(float(both[0].R), 20), "Exact, s", "%", digits=4)
    sketch.readout("R_p", round(float(both[1].R), 20), "p", "%", digits=4)
    sketch.readout("T_s", float(both[0].T), unit="%")
    sketch.readout("T_p", float(both[1].T), unit="%")
    note = _partial_sum(len(chain), summed, exact)
    if tunneling:
        note = (
            f"Past the critical angle rays say that all is reflected. Yet {quantity(float(film.T), '%')} "
            "tunnels across the film, which only the exact wave can do."
        )
    sketch.note(note)
    sketch.describe(f"A film {quantity(s.thickness_nm, 'nm')} thick reflects {quantity(exact, '%')} of")
    sketch.describe(
        f"{s.polarization} light. The sum of {len(chain)} traced rays gives {quantity(summed, '%')}."
    )
    sketch.describe(note)
    sketch.idle("depth", when=inside < 0)
    for name, part in (("Quarter", wave / 4), ("Half", wave / 2)):
        if part <= 3000:
            sketch.action(f"{name} wave", thickness_nm=round(part, 2))
    kinds = {(each["n1"], each["n2"], each["n3"]): name for name, each in FILMS.items()}
    sketch.chosen["film"] = kinds.get(s.indices, "")
