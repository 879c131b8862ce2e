"""Marks as SVG elements."""

import base64
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from sphl_core.arrays import Floats
from sphl_core.figures.kit.marks import (
    Beam,
    Curve,
    Extent,
    Facets,
    Handle,
    Image,
    Label,
    Lines,
    Mark,
    Points,
    Swing,
    Waves,
)
from sphl_core.figures.output.png import encode_png
from sphl_core.figures.output.sheet import Sheet, Window, text_width
from sphl_core.sampling import uniform


def polyline(points: ArrayLike) -> str:
    return "M" + " ".join(f"{value:.2f}" for value in np.ravel(points).tolist())


def _at_phase(rest: ArrayLike, swings: Sequence[Swing], phase: float) -> Floats:
    moved = np.array(rest, dtype=float)
    for swing in swings:
        moved += np.real(np.asarray(swing.amplitude) * np.exp(-1j * swing.frequency * phase))
    return moved


def _each(value: ArrayLike, count: int) -> list[float]:
    return [float(one) for one in np.broadcast_to(value, count)]


def _dashes(dashed: bool) -> dict[str, str]:
    return {"stroke_dasharray": "4 6"} if dashed else {}


def _mixed(lines: Floats, light: Floats) -> tuple[Floats, Floats]:
    """A stroke covers those under it. So colors on one line are added here, and the lines are shuffled."""
    _, first, which = np.unique(np.rint(lines), axis=0, return_index=True, return_inverse=True)
    summed = np.zeros((len(first), 3))
    np.add.at(summed, which.ravel(), light)
    order = np.argsort(uniform(len(first))[0])
    return lines[first[order]], summed[order]


def _beam(sheet: Sheet, window: Window, beam: Beam) -> None:
    """Strokes that pile up stand in for added light; a second, paler pass lets the densest parts burn out."""
    lines, shown = window.clipped(beam.segments)
    spacing = min(float(np.ptp(window.pixels([0, 0, 0, beam.spacing])[:, 1])), 4)
    width = max(spacing, 1.0) if spacing < 2 else 1.4
    light = np.asarray(beam.levels, dtype=float) * spacing / width
    tints = np.broadcast_to(sheet.rgb(beam.color), (len(light), 3))
    if beam.colors is not None:
        lines, summed = _mixed(lines[shown], (light[:, None] * np.asarray(beam.colors))[shown])
        light, shown = summed.max(axis=1), np.ones(len(lines), bool)
        tints = summed / np.maximum(light[:, None], 1e-9) * (255 if sheet.theme == "dark" else 200)
    burn = {"dark": np.array([255.0, 250, 215]), "light": 0.4 * sheet.rgb(beam.color)}[sheet.theme]
    passes = [(0.2, tints)] + ([(0.018, np.broadcast_to(burn, tints.shape))] if beam.colors is None else [])
    for gain, colors in passes:
        opacity = 1 - np.exp(-gain * light)
        for i in np.flatnonzero(shown & (opacity > 0.002)):
            stroke = {"stroke": sheet.color(colors[i]), "stroke_opacity": round(float(opacity[i]), 3)}
            sheet.add("path", None, d=polyline(lines[i]), stroke_width=width, **stroke)


def _lines(sheet: Sheet, window: Window, mark: Lines) -> None:
    lines, shown = window.clipped(_at_phase(mark.segments, mark.swings, sheet.phase))
    widths, opacities = _each(mark.width, len(lines)), _each(mark.opacity, len(lines))
    color = sheet.color(mark.color)
    for i in np.flatnonzero(shown):
        start, tip = lines[i].reshape(2, 2)
        length = float(np.hypot(*(tip - start)))
        if mark.arrow and length > 0:
            head = (tip - start) / length * min(5 + 2.5 * widths[i], 0.6 * length)
            side = 0.4 * np.array([-head[1], head[0]])
            corners = polyline([tip, tip - head + side, tip - head - side])
            sheet.add("path", d=corners, fill=color, fill_opacity=opacities[i])
            tip = tip - 0.9 * head
        stroke = {"stroke": color, "stroke_width": widths[i], "stroke_opacity": opacities[i]}
        sheet.add("path", None, d=polyline([start, tip]), **stroke, **_dashes(mark.dashed))


def _curve(sheet: Sheet, window: Window, mark: Curve) -> None:
    points = window.pixels(_at_phase(mark.points, mark.swings, sheet.phase))
    pieces = [polyline(piece) + "Z" * mark.closed for piece in np.split(points, mark.breaks) if len(piece)]
    color = sheet.color(mark.color)
    fill = {"fill": color, "fill_opacity": mark.fill, "fill_rule": "evenodd"} if mark.fill else {}
    stroke = {"stroke": color, "stroke_width": mark.width, "stroke_opacity": mark.opacity}
    if pieces:
        sheet.add("path", None, d="".join(pieces), **fill, **stroke, **_dashes(mark.dashed))


def _points(sheet: Sheet, window: Window, mark: Points) -> None:
    points = window.pixels(_at_phase(mark.points, mark.swings, sheet.phase))
    r, color = mark.size / 2, sheet.color(mark.color)
    for (x, y), opacity in zip(points.tolist(), _each(mark.opacity, len(points)), strict=True):
        paint: dict[str, object] = {"fill": color, "fill_opacity": opacity}
        if mark.shape in ("ring", "cross"):
            paint = {"stroke": color, "stroke_width": 2, "stroke_opacity": opacity}
        if mark.shape == "cross":
            outline = polyline([x - r, y - r, x + r, y + r]) + polyline([x - r, y + r, x + r, y - r])
            sheet.add("path", None, d=outline, **paint)
        elif mark.shape == "diamond":
            sheet.add("path", None, d=polyline([x + r, y, x, y + r, x - r, y, x, y - r]), **paint)
        else:
            sheet.add("circle", None, cx=x, cy=y, r=r, **paint)


def _facets(sheet: Sheet, window: Window, mark: Facets) -> None:
    polygons = window.pixels(mark.corners).reshape(np.shape(mark.corners))
    lit, dark, count = sheet.rgb(mark.color), sheet.rgb("stage"), len(polygons)
    for corners, shade, opacity in zip(
        polygons, _each(mark.shade, count), _each(mark.opacity, count), strict=True
    ):
        sheet.add(
            "path", d=polyline(corners), fill=sheet.color(dark + (lit - dark) * shade), fill_opacity=opacity
        )


def _picture(sheet: Sheet, window: Window, pixels: ArrayLike, extent: Extent) -> None:
    (left, top), (right, bottom) = window.pixels([extent[0], extent[3], extent[1], extent[2]]).tolist()
    data = base64.b64encode(encode_png(np.asarray(pixels)[::-1])).decode()
    place = {"x": left, "y": top, "width": right - left, "height": bottom - top}
    sheet.add("image", None, preserveAspectRatio="none", href=f"data:image/png;base64,{data}", **place)


def _waves(sheet: Sheet, window: Window, mark: Waves) -> None:
    shape = np.shape(mark.waves[0].field)
    light, cover = np.zeros((*shape, 3)), np.zeros((*shape, 1))
    for component, (crest, trough) in enumerate(mark.colors):
        swings = [Swing(wave.field, wave.frequency) for wave in mark.waves if wave.component == component]
        value = np.clip(_at_phase(np.zeros(shape), swings, sheet.phase), -1, 1)[..., None]
        strength = np.where(value > 0, value, -0.55 * value)
        light += strength * np.where(value > 0, sheet.rgb(crest), sheet.rgb(trough))
        cover += strength
    pixels = np.concatenate([light / np.maximum(cover, 1e-9), 255 * np.minimum(cover, 1)], axis=-1)
    _picture(sheet, window, np.round(pixels), mark.extent)


def draw_labels(sheet: Sheet, window: Window, marks: Sequence[Mark]) -> None:
    left, top, right, bottom = window.box
    taken: list[tuple[float, float, float]] = []
    for label in (mark for mark in marks if isinstance(mark, Label)):
        x, y = window.pixels(label.at)[0].tolist()
        if not (left - 40 < x < right + 40 and top - 40 < y < bottom + 40):
            continue
        width, height = text_width(label.text, label.size), 1.15 * label.size
        lead, anchor = {"left": (0, "start"), "center": (0.5, "middle"), "right": (1, "end")}[label.align]
        x = min(max(x + label.offset[0] - lead * width, left + 4), right - width - 4)
        steps = np.array([0, -1, 1, -2, 2, -3, 3])
        heights = np.clip(y - label.offset[1] + steps * height, top + height / 2 + 2, bottom - height / 2 - 2)
        rivals = [at for start, stop, at in taken if x < stop + 2 and x + width > start - 2]
        y = next((y for y in heights if all(abs(y - at) > 0.95 * height for at in rivals)), heights[0])
        taken.append((x, x + width, y))
        halo = {
            "stroke": sheet.color("stage"),
            "stroke_width": 3.5,
            "stroke_opacity": 0.75,
            "paint_order": "stroke",
        }
        sheet.text(x + lead * width, y, label.text, label.color, label.size, text_anchor=anchor, **halo)


def draw_mark(sheet: Sheet, window: Window, mark: Mark) -> None:
    match mark:
        case Beam():
            _beam(sheet, window, mark)
        case Lines(only_lit=False):
            _lines(sheet, window, mark)
        case Curve():
            _curve(sheet, window, mark)
        case Points():
            _points(sheet, window, mark)
        case Facets():
            _facets(sheet, window, mark)
        case Image():
            _picture(sheet, window, mark.pixels, mark.extent)
        case Waves():
            _waves(sheet, window, mark)
        case Handle():
            _points(sheet, window, Points([mark.at], mark.color, size=13))
