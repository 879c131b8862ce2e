"""The hottest spot that a lens can make of the Sun, against what the thin-lens formula promises."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from sphl_app.course.etendue._phase import Brushed, linked, phase_plot, places
from sphl_app.kit.controls import choice, radius, slider, toggle
from sphl_app.kit.definition import Figure, Gesture, Layout, Quality
from sphl_app.kit.frame import Frame, Readout
from sphl_app.kit.marks import Curve, Handle, Label, Lines, Mark, Points
from sphl_app.kit.optics import LENS_COLORS, axis_line, element_marks, ray_columns
from sphl_app.kit.quantities import quantity, round_up
from sphl_app.kit.views import Axis, Plot, Stage
from sphl_core.analysis.concentration import Sky, black_temperature, share_within, sky
from sphl_core.analysis.planes import crossings
from sphl_core.elements.design import design_focal_length
from sphl_core.elements.lens import CylinderRim, Lens
from sphl_core.elements.stops import Screen
from sphl_core.geometry.primitives import sag, widest
from sphl_core.light.rays import Rays
from sphl_core.sampling import midpoints, spread
from sphl_core.sources.shapes import LambertianSource
from sphl_core.tracing.memory import retrace
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tree import RayTree

SUN = (5772.0, 0.2665)  # its effective temperature in K, and its mean angular radius in degrees
START, FAR = -60, 10_000  # mm: where the rays begin, and the farthest place of the screen
IN_VIEW = 250  # mm: the stage widens to show a screen up to here
SHOWN, ZONES = 500, 64
DESIGNS = {
    name: dict(zip(("r1", "r2", "index", "diameter", "asphere", "coated"), values, strict=True))
    for name, values in {
        "magnifier": (56, -56, 1.5, 30, False, False),
        "fat": (21, -21, 1.8, 38, False, False),
        "asphere": (math.inf, -11.2, 1.8, 40, True, False),
        "extreme": (math.inf, -6, 2.5, 44, True, True),
    }.items()
}
_DISK = {"source": ("disk",)}


class Settings(Brushed):
    design = choice("Lens", "asphere", {name: name.capitalize() for name in DESIGNS}, presets=DESIGNS)
    diameter = slider("Diameter", 40, 4, 44, "mm", color="green")
    r1 = radius("First face", math.inf, 12, color="blue")
    r2 = radius("Second face", -11.2, 6, color="pink")
    source = choice("Source", "sun", {"sun": "Sun", "disk": "Glowing disk"}, color="amber")
    temperature = slider("Its temperature", 1000, 300, 3000, "K", color="amber", when=_DISK)
    half_angle = slider("Its angular radius", 5, 0.1, 20, "°", color="amber", when=_DISK)
    index = slider("Index of the glass", 1.8, 1.2, 2.5, more=True)
    asphere = toggle("Hyperbolic second face", True, color="pink", more=True)
    coated = toggle("Coated, to reflect nothing", False, more=True)
    shift = slider("Screen, from the best focus", 0, -20, 20, "mm", stops=((0, ""),), more=True)


@dataclass(frozen=True)
class Setup:
    lens: Lens
    marks: list[Mark]
    tree: RayTree  # with no screen: the rays shown, then those from the two edges of the source
    radius: float
    power: float  # 1 / focal length
    nearest: float  # the first place for the screen that is clear of the glass
    focus: float


def _best_focus(tree: RayTree, nearest: float) -> float:
    """The place on the axis that lies between the two edge rays of the widest rings of the lens."""
    hits = crossings(tree, nearest)
    lines = np.full((3, len(tree.rays)), np.nan)
    lines[:, hits.number] = hits.y, hits.u / hits.direction[:, 0], hits.u
    edges = lines[:, SHOWN:].reshape(3, 2, ZONES)
    y, slope, u = edges[:, :, np.isfinite(edges).all(axis=(0, 1))]
    runs = np.divide(y.sum(0), -slope.sum(0), out=np.full(y.shape[1], np.inf), where=slope.sum(0) != 0)
    runs = np.append(0, np.clip(runs, 0, FAR - nearest))
    low, high = (y[side] + runs[:, None] * slope[side] for side in (0, 1))
    # The margin keeps the choice off the very edge of a ring's light.
    lit = share_within((low + high) / (0.95 * abs(high - low) + 1e-12))
    return nearest + float(runs[np.argmax(lit @ abs(np.diff(u.mean(0) ** 2)))])


@lru_cache(maxsize=2)
def _setup(r1: float, r2: float, index: float, diameter: float, asphere: bool, half_angle: float) -> Setup:
    """The lens is as thin as it can be, and no wider than its faces allow."""
    conic = -(index**2) * asphere
    rim = min(diameter / 2, 0.97 * widest(r1, 0), 0.97 * widest(r2, conic))
    front, back = sag(r1, 0, rim), sag(r2, conic, rim)
    thickness = max(front - back, 0) + 1.5
    lens = Lens(r1=r1, r2=r2, thickness=thickness, material=index, rim=CylinderRim(rim), conic2=conic)
    power = 1 / (design_focal_length(lens) or math.inf)

    heights = rim * np.r_[2 * midpoints(SHOWN) - 1, np.tile(np.linspace(0.001, 0.999, ZONES), 2)]
    sines = math.sin(math.radians(half_angle)) * np.r_[2 * spread(SHOWN)[0] - 1, np.repeat([-1, 1], ZONES)]
    heading = np.stack([np.sqrt(1 - sines**2), sines], axis=1)
    on_face = np.stack([heights**2 / r1 / (1 + np.sqrt(1 - (heights / r1) ** 2)), heights], axis=1)
    tree = retrace(lens, Rays.of(on_face + START * heading, heading, jones=(1, 1)), ghosts=False, depth=1)
    nearest = thickness + max(back, 0) + 0.05
    return Setup(
        lens, element_marks(lens, LENS_COLORS), tree, rim, power, nearest, _best_focus(tree, nearest)
    )


def _source(controls: Settings) -> tuple[float, float]:
    return SUN if controls.source == "sun" else (controls.temperature, controls.half_angle)


def _setup_of(controls: Settings) -> Setup:
    shape = controls.r1, controls.r2, controls.index, controls.diameter, controls.asphere
    return _setup(*shape, _source(controls)[1])


def _heat(controls: Settings, setup: Setup, view: Sky) -> Plot:
    source, half_angle = _source(controls)
    steps, widest_ratio = np.linspace(0, 1, 40) ** 2, 4 if setup.radius * setup.power < 2 else 12
    ratios = widest_ratio * steps
    promise = black_temperature((ratios / 2 / math.tan(math.radians(half_angle))) ** 2, source, half_angle)
    marks: list[Mark] = [
        Lines([(0, source, widest_ratio, source)], "amber", 2),
        Curve(np.stack([ratios, promise], axis=1), "red", 2, dashed=True, name="thin-lens formula"),
        Label(
            (0, source), "the Sun" if controls.source == "sun" else "the disk", "amber", "left", (4, 10), 12
        ),
    ]
    if setup.power > 0:
        order = np.argsort(view.heights)
        gathered = np.interp(setup.radius * steps, view.heights[order], view.rings[order].cumsum())
        curve = np.stack(
            [2 * setup.radius * setup.power * steps, black_temperature(gathered, source, half_angle)], 1
        )
        marks += [Curve(curve, "orange", 2.5, name="this lens"), Points(curve[-1:], "orange", 10)]
    top = 8500 if controls.source == "sun" else round_up(1.45 * source)
    return Plot(
        marks, Axis("diameter ÷ focal length", 0, widest_ratio), Axis("temperature", 0, top, "K"), "Spot"
    )


def _lit_sines(view: Sky) -> list[tuple[float, float]]:
    """The ranges of sin θ in which the middle of the spot sees the source."""
    edges = view.sines[np.flatnonzero(np.diff(np.r_[False, view.rings > 0, False]))].reshape(-1, 2)
    return [(sign * low, sign * high) for low, high in edges.tolist() for sign in (1, -1)]


def _reach(setup: Setup, x: float) -> float:
    """The right edge of a stage that holds the screen and its label. It moves in steps."""
    needed = 1.2 * max(setup.focus + 4, x) if x < IN_VIEW else 78
    return next((edge for edge in (46, 78, 110, 150, 210) if needed <= edge), 1.2 * IN_VIEW)


def _note(controls: Settings, setup: Setup, x: float) -> str:
    notes = {
        "This lens does not converge light, so the formula promises no spot.": setup.power <= 0,
        f"Faces this curved allow a diameter of only {2 * setup.radius:.1f} mm.": 2 * setup.radius
        < controls.diameter,
        "The screen touches the lens, and can come no nearer.": x > setup.focus + controls.shift,
        f"The screen is out of the picture, {x:,.0f} mm from the lens.": x >= IN_VIEW,
    }
    return " ".join(note for note, applies in notes.items() if applies)


def draw(controls: Settings, quality: Quality) -> Frame:
    setup, (source, half_angle) = _setup_of(controls), _source(controls)
    x = max(setup.focus + controls.shift, setup.nearest)
    view = sky([setup.lens], x, half_angle, 400 if quality is Quality.DRAFT else 4000, controls.coated)
    spot, limit = float(black_temperature(view.concentration, source, half_angle)), 1 / view.source_sine
    promised = (setup.radius * setup.power / math.tan(math.radians(half_angle))) ** 2
    promise = float(black_temperature(promised, source, half_angle)) if setup.power > 0 else None

    hits, lit = crossings(setup.tree, x), _lit_sines(view)
    light, dots = linked(
        setup.tree,
        hits.number,
        places(hits),
        controls.box,
        count=SHOWN,
        spacing=5 * setup.radius / SHOWN,
        size=2.5,
        reach=1.5 * x + 100,
        end=x,
    )
    turns = np.array([np.linspace(math.asin(low), math.asin(high), 16) for low, high in lit]).ravel()
    arcs = np.stack([x - 5 * np.cos(turns), 5 * np.sin(turns)], axis=1)
    marks = [
        axis_line(),
        *light,
        *setup.marks,
        Curve(arcs, "ink", 3.5, breaks=list(range(16, len(arcs), 16))),
        Lines([(x, -23, x, 23)], "muted", 3),
        Label((x, 0), quantity(spot, "K"), "orange", "left", (12, 0), 17),
        Label((x, -23), "screen", "muted", "left", (8, 6)),
        Label((-12, setup.radius), f"from {source:,.0f} K", "amber", offset=(0, 13)),
        Handle("screen", (x, 23), "The screen", "ink", "x"),
        Handle("rim", (setup.lens.edges[0].x, -setup.radius), "The diameter of the lens", "green", "y"),
    ]
    middle = Lines(
        np.reshape([(0, low, 0, high) for low, high in lit], (-1, 4)), "ink", 3, name="seen from y = 0"
    )
    chosen = [
        name
        for name, values in DESIGNS.items()
        if all(getattr(controls, key) == values[key] for key in values)
    ]
    return Frame(
        {
            "scene": Stage(marks, (-20, _reach(setup, x), -26, 26)),
            "heat": _heat(controls, setup, view),
            "phase": phase_plot([*dots, middle], round_up(2 * half_angle), 1),
        },
        [
            Readout("temperature", spot, "Spot", "K", color="orange"),
            Readout("thin_lens_temperature", promise, "Thin-lens promise", "K", color="red"),
            Readout("concentration", view.concentration, "Concentration in 3D", "×"),
            Readout("limit", limit**2, "3D limit", "×", color="amber"),
            Readout("concentration_2d", view.flat_concentration, "In 2D", "×"),
            Readout("limit_2d", limit, "2D limit", "×", color="amber"),
            Readout("screen", x, unit="mm"),
        ],
        f"The lens concentrates the light of a source at {source:,.0f} K by "
        f"{quantity(view.concentration, '×')}, which would heat a black spot to {quantity(spot, 'K')}.",
        note=_note(controls, setup, x),
        chosen={"design": "".join(chosen)},
        data=lambda: {"rays": ray_columns(setup.tree)},
        scene=lambda: Scene(
            [setup.lens, Screen(position=(x, 0, 0), height=46)],
            [
                LambertianSource(
                    position=(-20, 0, 0), height=2 * setup.radius, half_angle=half_angle, count=200
                )
            ],
        ),
    )


def _move_screen(controls: Settings, to: Gesture) -> dict[str, float]:
    return {"shift": to.x - _setup_of(controls).focus}


FIGURE = Figure(
    "burning-glass",
    "No lens beats the Sun",
    "Make any lens you like, and try to get the spot hotter than its source.",
    Settings,
    draw,
    Layout(("scene heat", "scene phase"), (1.5, 1), (1.1, 1), aspect=2.15),
    {"screen": _move_screen, "rim": lambda _, to: {"diameter": -2 * to.y}},
)
