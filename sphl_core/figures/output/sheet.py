"""An SVG under construction, and the part of it that one view is drawn in."""

import html
import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from sphl_core.arrays import Bools, Floats
from sphl_core.figures.kit.marks import Extent
from sphl_core.figures.kit.palette import PALETTES

Box = tuple[float, float, float, float]  # left, top, right, bottom, in pixels


def text_width(text: str, size: float) -> float:
    """An estimate: there is no font here to measure."""
    return size * sum(0.29 if letter in " .,:;il|()′" else 0.58 for letter in text)


@dataclass
class Sheet:
    theme: str
    phase: float = 0
    parts: list[str] = field(default_factory=list)

    def rgb(self, color: str) -> Floats:
        spectral = color.startswith("#")
        code = color if spectral else PALETTES[self.theme][color]
        darken = 0.72 if spectral and self.theme == "light" else 1
        return np.array([darken * channel for channel in bytes.fromhex(code[1:])], dtype=float)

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

    def text(
        self, x: float, y: float, words: str, color: str, size: float = 13, **attributes: object
    ) -> None:
        """Text centered on the height `y`."""
        self.add("text", words, x=x, y=y + 0.35 * size, fill=self.color(color), font_size=size, **attributes)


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

    def clipped(self, segments: ArrayLike) -> tuple[Floats, Bools]:
        """Segments in pixels, cut to just beyond the box, and which of them show at all."""
        ends = self.pixels(segments).reshape(-1, 2, 2)
        start, step = ends[:, 0], ends[:, 1] - ends[:, 0]
        safe = np.where(step == 0, 1e-12, step)
        near, far = (np.array(self.box[:2]) - 20 - start) / safe, (np.array(self.box[2:]) + 20 - start) / safe
        first = np.maximum(np.minimum(near, far).max(axis=1), 0)[:, None]
        last = np.minimum(np.maximum(near, far).min(axis=1), 1)[:, None]
        return np.hstack([start + first * step, start + last * step]), (first < last)[:, 0]
