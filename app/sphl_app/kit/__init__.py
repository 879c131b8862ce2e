"""What a figure is made of: controls, a scene on a stage, plots and readouts."""

from sphl_app.kit.controls import Controls, choice, count, medium, radius, slider, toggle, wavelength
from sphl_app.kit.definition import Layout, figure
from sphl_app.kit.quantities import quantity
from sphl_app.kit.sketch import Sketch
from sphl_app.kit.views import Axis
from sphl_core.analysis.paths import Paths, follow

__all__ = [
    "Axis",
    "Controls",
    "Layout",
    "Paths",
    "Sketch",
    "choice",
    "count",
    "figure",
    "follow",
    "medium",
    "quantity",
    "radius",
    "slider",
    "toggle",
    "wavelength",
]
