"""Any opening's light, from its shadow to its far field."""

import math

import numpy as np

from sphl_app.course.diffraction._film import centers, exposed, square
from sphl_app.course.diffraction._openings import HALF, PEN, SHAPES, SIDE, transmission
from sphl_app.kit import Controls, Layout, Sketch, choice, figure, quantity, slider, wavelength
from sphl_app.kit.controls import numbers
from sphl_app.kit.drawing import rectangle
from sphl_app.kit.handles import Gesture
from sphl_core import SphlError
from sphl_core.analysis.openings import behind_tiles
from sphl_core.arrays import Floats
from sphl_core.waves import WaveField, fresnel_integral

MOST_DABS = 200
NEAR = 1.3  # mm from the middle of the view to its sides, while the light has not spread


class Settings(Controls):
    shape = choice("Opening", "triangle", {name: name.capitalize() for name in SHAPES})
    distance = slider("Screen", 170, 20, 20_000, "mm", scale="log", color="orange")
    wavelength = wavelength(532)
    drawing = numbers("Drawing", 2, 2 * MOST_DABS)


def _dabbed(s: Settings, to: Gesture) -> dict[str, object]:
    x, y = (round(min(max(each, PEN - HALF), HALF - PEN), 2) for each in (to.x, to.y))
    if s.drawing and math.dist(s.drawing[-2:], (x, y)) < PEN * 0.7:
        return {"shape": "drawn"}
    if len(s.drawing) == 2 * MOST_DABS:
        raise SphlError("The pen has run dry: start a new drawing.")
    return {"shape": "drawn", "drawing": (*s.drawing, x, y)}


def _behind(picture: Floats, half: float, samples: int) -> Floats:
    """Its value straight behind each tile."""
    part, below = np.modf((centers(-HALF, HALF, samples) / half + 1) * len(picture) / 2 - 0.5)
    index = below.astype(np.intp)
    for _ in "xy":
        picture = (picture[:, index] * (1 - part) + picture[:, index + 1] * part).T
    return picture


def _theory(shape: str, area: float) -> float | None:
    if shape == "square":
        return 4 * float(abs(fresnel_integral(SIDE / math.sqrt(2 * area)))) ** 4
    return 4 * math.sin(math.pi * HALF**2 / (2 * area)) ** 2 if shape == "circle" else None


@figure(
    Settings,
    "From shadow to far field",
    "Move the screen from near to far. Then draw an opening of your own on the plate.",
    Layout(("plate screen",), (1, 1), aspect=1.95),
)
def draw(s: Settings, sketch: Sketch) -> None:
    samples, pixels = (56, 112) if sketch.draft else (140, 280)
    clear, area = transmission(s.shape, s.drawing, samples), s.wavelength * 1e-6 * s.distance
    plate = sketch.stage("plate", square(NEAR), "The opening", "draw on it")
    plate.region(square(HALF), "muted", 0.1)
    plate.image(exposed(0.36 * clear**2, s.wavelength), square(HALF))
    plate.curve(rectangle(*square(HALF)), "muted", 1, 0.5, closed=True)
    plate.on_tap(lambda to: _dabbed(s, to))

    # A field's axis is on a sample, and the plate's middle is between two.
    field = WaveField(clear.astype(np.complex128), 2 * HALF / samples, s.wavelength)
    half, middle = math.hypot(NEAR, 3.6 * area / HALF), -field.step / 2
    light = behind_tiles(field, s.distance, middle + centers(-half, half, pixels), 2 * half / pixels)
    screen = sketch.stage("screen", square(half), "On the screen")
    power = light.real**2 + light.imag**2
    # The exposure grows with the area in view, over which the source's light has spread.
    screen.image(exposed(0.36 * (half / NEAR) ** 2 * power, s.wavelength), square(half))
    if half > 2 * NEAR:
        screen.curve(rectangle(*square(HALF)), "stage", 1, 0.8, closed=True, dashed=True)

    number = HALF**2 / area
    region = "near field" if number > 1 else "far field" if number < 0.2 else "transition"
    sketch.readout("fresnel_number", number, f"Fresnel number ({region})", color="orange")
    straight = float((_behind(power, half, samples) * clear).sum() / clear.sum()) if clear.any() else None
    text = sketch.readout("straight", straight, "Lands where rays would", "%", digits=2)
    # Any nearer, the value at one point hangs on the rim's exact course, which tiles do not follow.
    far = number <= 2
    center = float(abs(behind_tiles(field, s.distance, np.array([middle]))[0, 0])) ** 2 if far else None
    theory = _theory(s.shape, area) if far else None
    sketch.readout("intensity", center, "Middle, over the open beam", "×", theory, shown=far)
    if s.drawing:
        sketch.action("Start a new drawing", shape="drawn", drawing=())
    sketch.describe(
        f"Light from an opening ({s.shape}) falls on a screen {quantity(s.distance, 'mm')} away, in"
    )
    sketch.describe(f"its {region}. Of that light, {text} lands where rays would.")
    sketch.note("As the view widens, the exposure grows with its area.")
    sketch.note("The dashed square is the size of the plate.", when=half > 2 * NEAR)
