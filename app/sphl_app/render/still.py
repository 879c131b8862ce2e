"""An SVG under construction, and the part of it that one view is drawn in."""

import html
import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from sphl_app.kit.marks import Extent
from sphl_app.kit.style import THEMES, Type
from sphl_core.arrays import Bools, Floats

Box = tuple[float, float, float, float]  # left, top, right, bottom, in pixels


@dataclass(frozen=True)
class Still:
    theme: str
    phase: float = 0
    weight: float = 1  # of lines and beams
    density: float = 2  # samples of a beam or a picture to a pixel
    parts: list[str] = field(default_factory=list)

    def rgb(self, color: str) -> Floats:
        theme, spectral = THEMES[self.theme], color.startswith("#")
        channels = np.array(
            list(bytes.fromhex((color if spectral else theme.palette[color])[1:])), dtype=float
        )
        return channels * theme.spectral if spectral else channels

    def color(self, color: str | Floats) -> str:
        rgb = self.rgb(color) if isinstance(color, str) else color
        return "#" + bytes(np.clip(np.round(rgb), 0, 255).astype(np.uint8)).hex()

    def add(self, tag: str, content: str | None = None, **attributes: object) -> None:
        """One element. `content` is text, never markup; an underscore in an attribute's name is a hyphen."""
        values = (f"{value:.5g}" if isinstance(value, float) else value for value in attributes.values())
        names = (name.replace("_", "-") for name in attributes)
        written = "".join(f' {name}="{value}"' for name, value in zip(names, values, strict=True))
        if content is None:
            self.parts.append(f"<{tag}{written}/>")
        else:
            printable = "".join(
                letter for letter in content if letter.isprintable() or letter in "\xa0\u202f"
            )
            self.parts.append(f"<{tag}{written}>{html.escape(printable)}</{tag}>")

    def slab(
        self, left: float, middle: float, width: float, height: float, color: str, **more: object
    ) -> None:
        """A filled rectangle."""
        place = {"x": left, "y": middle - height / 2, "width": width, "height": height}
        self.add("rect", None, **place, fill=self.color(color), **more)

    def text(
        self, x: float, y: float, words: str, color: str, size: float = Type.label, **more: object
    ) -> None:
        """Text centered on the height `y`."""
        if words:
            self.add(
                "text", words, x=x, y=y + Type.drop * size, fill=self.color(color), font_size=size, **more
            )

    def outlined_text(self, x: float, y: float, words: str, color: str, size: float, **more: object) -> None:
        """The outline is a copy underneath, because office programs ignore `paint-order`."""
        halo = {"stroke_width": Type.halo * size, "stroke_opacity": Type.halo_opacity, "aria_hidden": "true"}
        self.text(x, y, words, "stage", size, stroke=self.color("stage"), **halo, **more)
        self.text(x, y, words, color, size, **more)


@dataclass(frozen=True)
class Window:
    """Maps an extent onto a box."""

    box: Box
    extent: Extent
    log: tuple[bool, bool] = (False, False)

    def pixels(self, points: ArrayLike) -> Floats:
        """(N, 2) from any array of x, y pairs."""
        pairs = np.asarray(points, dtype=float).reshape(-1, 2)
        left, top, right, bottom = self.box
        columns = []
        for axis, (start, stop) in enumerate(((left, right), (bottom, top))):
            values, (low, high) = pairs[:, axis], self.extent[2 * axis : 2 * axis + 2]
            if self.log[axis]:
                values, low, high = np.log(np.maximum(values, 1e-300)), math.log(low), math.log(high)
            columns.append(start + (values - low) * (stop - start) / (high - low))
        return np.column_stack(columns)

    def hemmed(self, points: Floats, margin: float = 20) -> Floats:
        """A line through pixels, with what lies outside a margin around the box moved onto that margin.

        A rasterizer paints all of a shape before it clips it, which takes seconds for a half-space.
        """
        for axis in (0, 1):
            low, high = self.box[axis] - margin, self.box[axis + 2] + margin
            for edge in (low, high):
                beyond = points[:, axis] - edge
                at = np.flatnonzero(np.sign(beyond[:-1]) * np.sign(beyond[1:]) < 0)
                share = (beyond[at] / (beyond[at] - beyond[at + 1]))[:, None]
                points = np.insert(points, at + 1, points[at] + share * (points[at + 1] - points[at]), axis=0)
            points[:, axis] = np.clip(points[:, axis], low, high)
        return points

    def clipped(self, segments: ArrayLike, margin: float = 20) -> tuple[Floats, Bools]:
        """Segments in pixels, cut at a margin around the box, and which of them show at all."""
        ends = self.pixels(segments).reshape(-1, 2, 2)
        start, step = ends[:, 0], ends[:, 1] - ends[:, 0]
        safe = np.where(step == 0, 1e-12, step)
        near = (np.array(self.box[:2]) - margin - start) / safe
        far = (np.array(self.box[2:]) + margin - start) / safe
        first = np.maximum(np.minimum(near, far).max(axis=1), 0)[:, None]
        last = np.minimum(np.maximum(near, far).min(axis=1), 1)[:, None]
        return np.hstack([start + first * step, start + last * step]), (first < last)[:, 0]
