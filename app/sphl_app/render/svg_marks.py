"""Marks as SVG elements."""

import base64
import math

import numpy as np
from numpy.typing import ArrayLike

from sphl_app.kit.marks import Curve, Extent, Facets, Glow, Image, Lines, Mark, Points, Waves
from sphl_app.kit.style import THEMES, Film, Strokes
from sphl_app.render.fields import at_phase, shrink, wave_pixels
from sphl_app.render.film import develop, expose
from sphl_app.render.png import encode_png
from sphl_app.render.still import Box, Still, Window
from sphl_core.arrays import Floats

_MOST_SAMPLES = 4e6  # in a beam's picture
_MOST_STEPS = 4e7  # along all of its rays


def polyline(points: ArrayLike) -> str:
    return "M" + " ".join(f"{value:.2f}" for value in np.ravel(points).tolist())


def _each(value: ArrayLike, count: int) -> list[float]:
    return [float(one) for one in np.broadcast_to(value, count)]


def _stroke(
    still: Still, color: str, width: float, opacity: float, dashed: bool = False
) -> dict[str, object]:
    dashes = {"stroke_dasharray": " ".join(f"{still.weight * each:g}" for each in Strokes.dashes)}
    stroke = {"stroke": color, "stroke_width": still.weight * width, "stroke_opacity": opacity}
    return stroke | dashes if dashed else stroke


def _embed(still: Still, box: Box, pixels: Floats) -> None:
    """The first row is the top one. Office programs read only the older `xlink:href`."""
    left, top, right, bottom = box
    address = "data:image/png;base64," + base64.b64encode(encode_png(np.round(pixels))).decode()
    place = {"x": left, "y": top, "width": right - left, "height": bottom - top, "xlink:href": address}
    still.add("image", None, preserveAspectRatio="none", **place)


def _beam(still: Still, window: Window, beam: Glow) -> None:
    """A picture, since strokes would cover each other instead of adding, and beat against the pixels."""
    lines, shown = window.clipped(beam.segments, margin=0)
    if not shown.any():
        return
    ends = lines[shown].reshape(-1, 2)
    corner = np.floor(ends.min(axis=0) - window.box[:2]) + window.box[:2]
    size, travel = ends.max(axis=0) - corner + 1, abs(ends[1::2] - ends[::2]).max(axis=1).sum() + 1
    density = min(still.density, math.sqrt(_MOST_SAMPLES / size.prod()), max(_MOST_STEPS / travel, 0.5))
    spacing = min(float(np.ptp(window.pixels([0, 0, 0, beam.spacing])[:, 1])), Film.lone_ray)
    if 0 < spacing < Film.apart:
        density = min(density, Film.merged / spacing)
    light = density * still.weight * spacing * np.asarray(beam.levels, dtype=float)[:, None]
    light = light if beam.colors is None else light * np.asarray(beam.colors)
    width, height = (math.ceil(density * each) + 4 for each in size)
    film = expose(((ends - corner) * density + 2).reshape(-1, 4), light[shown], width, height)
    left, top = (corner - 2 / density).tolist()
    pixels = develop(film, still.rgb(beam.color), THEMES[still.theme])
    _embed(still, (left, top, left + width / density, top + height / density), pixels)


def _lines(still: Still, window: Window, mark: Lines) -> None:
    lines, shown = window.clipped(at_phase(mark.segments, mark.swings, still.phase))
    widths, opacities = _each(mark.width, len(lines)), _each(mark.opacity, len(lines))
    color = still.color(mark.color)
    for i in np.flatnonzero(shown):
        start, tip = lines[i].reshape(2, 2)
        length = float(np.hypot(*(tip - start)))
        if mark.arrow and length > 0:
            longest = Strokes.head[0] + Strokes.head[1] * still.weight * widths[i]
            head = (tip - start) * min(longest / length, Strokes.head_share)
            side = Strokes.barb * np.array([-head[1], head[0]])
            corners = polyline([tip, tip - head + side, tip - head - side])
            still.add("path", d=corners, fill=color, fill_opacity=opacities[i])
            tip = tip - 0.9 * head
        stroke = _stroke(still, color, widths[i], opacities[i], mark.dashed)
        still.add("path", None, d=polyline([start, tip]), **stroke)


def _curve(still: Still, window: Window, mark: Curve) -> None:
    points = window.pixels(at_phase(mark.points, mark.swings, still.phase))
    parts = [piece for piece in np.split(points, mark.breaks) if len(piece)]
    if mark.closed or (mark.fill and not mark.width):
        parts = [window.hemmed(np.vstack([piece, piece[:1]])) for piece in parts]
    elif not (mark.fill or mark.dashed):  # dashes would shift
        parts = [window.hemmed(piece) for piece in parts]
    pieces = [polyline(piece) + "Z" * mark.closed for piece in parts]
    color = still.color(mark.color)
    fill = {"fill": color, "fill_opacity": mark.fill, "fill_rule": "evenodd"} if mark.fill else {}
    stroke = _stroke(still, color, mark.width, mark.opacity, mark.dashed)
    if pieces:
        still.add("path", None, d="".join(pieces), **fill, **stroke)


def _points(still: Still, window: Window, mark: Points) -> None:
    points = window.pixels(at_phase(mark.points, mark.swings, still.phase))
    r, color = still.weight * mark.size / 2, still.color(mark.color)
    for (x, y), opacity in zip(points.tolist(), _each(mark.opacity, len(points)), strict=True):
        paint: dict[str, object] = {"fill": color, "fill_opacity": opacity}
        if mark.shape in ("ring", "cross"):
            paint = _stroke(still, color, Strokes.outline, opacity)
        if mark.shape == "cross":
            outline = polyline([x - r, y - r, x + r, y + r]) + polyline([x - r, y + r, x + r, y - r])
            still.add("path", None, d=outline, **paint)
        elif mark.shape == "diamond":
            still.add("path", None, d=polyline([x + r, y, x, y + r, x - r, y, x, y - r]), **paint)
        else:
            still.add("circle", None, cx=x, cy=y, r=r, **paint)


def _facets(still: Still, window: Window, mark: Facets) -> None:
    polygons = window.pixels(mark.corners).reshape(np.shape(mark.corners))
    lit, dark, count = still.rgb(mark.color), still.rgb("stage"), len(polygons)
    for corners, shade, opacity in zip(
        polygons, _each(mark.shade, count), _each(mark.opacity, count), strict=True
    ):
        still.add(
            "path", d=polyline(corners), fill=still.color(dark + (lit - dark) * shade), fill_opacity=opacity
        )


def _picture(still: Still, window: Window, pixels: ArrayLike, extent: Extent) -> None:
    (left, top), (right, bottom) = window.pixels([extent[0], extent[3], extent[1], extent[2]]).tolist()
    width, height = (max(round(still.density * abs(side)), 1) for side in (right - left, bottom - top))
    upright = shrink(pixels, width, height)[:: -1 if top < bottom else 1, :: 1 if left < right else -1]
    _embed(still, (min(left, right), min(top, bottom), max(left, right), max(top, bottom)), upright)


def draw_mark(still: Still, window: Window, mark: Mark) -> None:
    match mark:
        case Glow():
            _beam(still, window, mark)
        case Lines(only_lit=False):
            _lines(still, window, mark)
        case Curve():
            _curve(still, window, mark)
        case Points():
            _points(still, window, mark)
        case Facets():
            _facets(still, window, mark)
        case Image():
            _picture(still, window, mark.pixels, mark.extent)
        case Waves():
            _picture(still, window, wave_pixels(mark, still.phase, still.rgb), mark.extent)
