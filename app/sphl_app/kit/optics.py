"""Elements and ray trees as marks, and as columns for a spreadsheet."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from sphl_app.kit.frame import Columns
from sphl_app.kit.marks import Curve, Lines, Mark
from sphl_core.analysis.paths import Paths
from sphl_core.arrays import Floats
from sphl_core.elements.drawing import outlines
from sphl_core.light.color import wavelength_hex, wavelength_rgb
from sphl_core.light.materials import D_LINE, MATERIALS, refractive_index
from sphl_core.tracing.scene import Element
from sphl_core.tracing.tree import Fate, RayTree

# The materials that a `medium` control offers, each with its index in yellow light.
GLASSES = {name: float(refractive_index(name, D_LINE)) for name in MATERIALS}
LENS_COLORS = {"first": "blue", "second": "pink", "rim": "green"}
DECADES = 8  # of the logarithmic scale that faint rays are drawn on


def flat(points: Floats) -> Floats:
    """Points in space, as the plane z = 0 shows them."""
    return points[..., :2]


def white_shares(wavelengths: Floats) -> Floats:
    """The colors (wavelengths, 3) to draw a spectrum with, scaled so that together they make white."""
    colors = wavelength_rgb(wavelengths)
    shares: Floats = colors / colors.sum(0)
    return shares


def light_colors(paths: Paths) -> tuple[str, Floats | None, int]:
    """One color, or else a color for each segment; and how many wavelengths their sources have."""
    spectrum = np.unique(paths.given.wavelength)
    if len(spectrum) < 2:
        return wavelength_hex(float(spectrum.sum() or D_LINE)), None, 1
    return "ink", white_shares(spectrum)[spectrum.searchsorted(paths.wavelength)], len(spectrum)


def element_marks(element: Element, colors: Mapping[str, str] = {}, color: str = "glass") -> list[Mark]:
    """The cross-section in the plane z = 0. Opaque faces are thick, and `colors` tints faces by name."""
    marks: list[Mark] = []
    for loop in outlines(element):
        if loop.closed:
            marks.append(Curve(loop.points, "glass", width=0, fill=0.14, closed=True))
        for stroke in loop.strokes:
            width = 5 if stroke.opaque else 1.75 if loop.closed else 3
            marks.append(Curve(stroke.points, colors.get(stroke.face, color), width))
    return marks


def ray_segments(tree: RayTree, reach: float = 1000) -> Floats:
    """Every row of a tree as (x0, y0, x1, y1), with escaping rays drawn out to `reach` mm."""
    return np.concatenate([tree.start[:, :2], tree.extended(reach)[:, :2]], axis=1)


def log_level(share: ArrayLike) -> Floats:
    """From 0 for the faintest ray that is told apart to 1 for the whole of the light."""
    level: Floats = 1 + np.log10(np.clip(share, 10.0**-DECADES, 1)) / DECADES
    return level


def ray_lines(
    segments: ArrayLike, share: ArrayLike, color: str = "amber", tags: ArrayLike | None = None
) -> Lines:
    """Single rays, as wide and as bright as the logarithm of their share of the power."""
    level = log_level(share)
    return Lines(segments, color, 0.7 + 2.1 * level**4, 0.22 + 0.78 * level**2, rays=True, tags=tags)


def ray_columns(tree: RayTree) -> Columns:
    """A row for each segment. One that escapes has no length."""
    return {
        "ray": tree.number,
        "segment": np.arange(len(tree)),
        "parent segment": tree.parent,
        **{f"{name} (mm)": values for name, values in zip("xyz", tree.start.T, strict=True)},
        **{f"direction {name}": values for name, values in zip("xyz", tree.direction.T, strict=True)},
        "length (mm)": [length if length < np.inf else "" for length in tree.length.tolist()],
        "wavelength (nm)": tree.wavelength,
        "power": tree.power,
        "optical path at start (mm)": tree.optical_path,
        "fate": np.array([fate.name.lower() for fate in Fate])[tree.fate],
    }
