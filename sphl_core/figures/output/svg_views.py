"""Stages, plots and tables as SVG."""

import math
from collections.abc import Sequence

import numpy as np

from sphl_core.figures.kit.marks import Curve, Lines, Mark, Points
from sphl_core.figures.kit.numbers import round_step, significant, superscript
from sphl_core.figures.kit.views import Axis, Plot, Stage, Table, View
from sphl_core.figures.output.sheet import Box, Sheet, Window, text_width
from sphl_core.figures.output.svg_marks import draw_labels, draw_mark, polyline

_PREFIXES = {"mm": ((1000, "m"), (1, "mm"), (1e-3, "µm"), (1e-6, "nm")), "µm": ((1, "µm"), (1e-3, "nm"))}


def _rule(sheet: Sheet, ends: Sequence[float], color: str = "faint", width: float = 1) -> None:
    sheet.add("path", d=polyline(ends), stroke=sheet.color(color), stroke_width=width)


def _marks(sheet: Sheet, window: Window, marks: Sequence[Mark], words: bool) -> None:
    left, top, right, bottom = window.box
    name, area = f"clip{len(sheet.parts)}", polyline([left, top, right, top, right, bottom, left, bottom])
    sheet.parts.append(f'<clipPath id="{name}"><path d="{area}Z"/></clipPath><g clip-path="url(#{name})">')
    for mark in marks:
        draw_mark(sheet, window, mark)
    if words:
        draw_labels(sheet, window, marks)
    sheet.parts.append("</g>")


def _heading(sheet: Sheet, box: Box, view: View) -> float:
    """Writes the title and the legend, wrapping as needed, and returns the height that they take."""
    marks = () if isinstance(view, Table) else view.marks
    keys = [mark for mark in marks if isinstance(mark, Curve | Lines | Points) and mark.name]
    items: list[tuple[str, str, Curve | Lines | Points | None]] = [(view.title, "ink", None)] * bool(
        view.title
    )
    items += [(view.subtitle, "muted", None)] * bool(view.subtitle) + [
        (key.name, "muted", key) for key in keys
    ]
    x, y = box[0] + 16, box[1] + 20
    for text, color, key in items:
        width = text_width(text, 13) + (22 if key else 0)
        if x > box[0] + 16 and x + width > box[2] - 8:
            x, y = box[0] + 16, y + 18
        if key:
            swatch = Window((x, y - 1, x + 16, y + 1), (0, 1, -1, 1))
            dots = isinstance(key, Points) and Points([(0.5, 0)], key.color, 8, shape=key.shape)
            draw_mark(
                sheet,
                swatch,
                dots or Curve([(0, 0), (1, 0)], key.color, dashed=getattr(key, "dashed", False)),
            )
        sheet.text(x + (22 if key else 0), y, text, color, font_weight=600 if color == "ink" else 400)
        x += width + 12
    return y + 10 - box[1] if items else 0


def _stage(sheet: Sheet, box: Box, stage: Stage, words: bool) -> None:
    left, right, bottom, top = stage.extent
    width, height = box[2] - box[0], box[3] - box[1]
    scale = min(width / (right - left), height / (top - bottom))
    if not stage.stretch:
        x, y, across, up = (left + right) / 2, (bottom + top) / 2, width / scale / 2, height / scale / 2
        left, right, bottom, top = x - across, x + across, y - up, y + up
    _marks(sheet, Window(box, (left, right, bottom, top)), stage.marks, words)
    if stage.unit and words:
        scale = width / (right - left)
        length, x, y = round_step(min(110, width / 4) / scale), box[0] + 18, box[3] - 18
        fitting = (each for each in _PREFIXES.get(stage.unit, ()) if length >= 0.999 * each[0])
        factor, unit = next(fitting, (1, stage.unit))
        _rule(sheet, [x, y, x + length * scale, y], "muted", 1.5)
        sheet.text(x + length * scale + 7, y, f"{length / factor:g} {unit}", "muted")


def _ticks(axis: Axis, room: float) -> list[tuple[float, str]]:
    low, high = sorted((axis.low, axis.high))
    if axis.log and high > 20 * low:
        powers = range(math.ceil(math.log10(low) - 1e-9), math.floor(math.log10(high) + 1e-9) + 1)
        return [(10.0**n, f"10{superscript(n)}") for n in powers[:: 1 + int(len(powers) * 40 / room)]]
    step = round_step((high - low) / max(2, min(5, room / 100)))
    values = np.arange(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1) * step
    return [
        (value, significant(value, 2) if step < 1e-4 else f"{value:g}".replace("-", "−")) for value in values
    ]


def _plot(sheet: Sheet, box: Box, plot: Plot, words: bool) -> None:
    margins = (56, 8, -16, -40) if words else (0, 0, 0, 0)
    left, top, right, bottom = (edge + margin for edge, margin in zip(box, margins, strict=True))
    extent = plot.x.low, plot.x.high, plot.y.low, plot.y.high
    window = Window((left, top, right, bottom), extent, (plot.x.log, plot.y.log))
    for value, text in _ticks(plot.x, right - left):
        x = window.pixels([value, plot.y.low])[0, 0]
        _rule(sheet, [x, top, x, bottom])
        sheet.text(x, bottom + 12, text * words, "muted", 11.5, text_anchor="middle")
    for value, text in _ticks(plot.y, bottom - top):
        y = window.pixels([plot.x.low, value])[0, 1]
        _rule(sheet, [left, y, right, y])
        sheet.text(left - 6, y, text * words, "muted", 11.5, text_anchor="end")
    _rule(sheet, [left, top, right, top, right, bottom, left, bottom, left, top])
    sheet.text((left + right) / 2, bottom + 29, plot.x.caption * words, "muted", 11.5, text_anchor="middle")
    turned = f"translate({box[0] + 12:.1f} {(top + bottom) / 2:.1f}) rotate(-90)"
    sheet.text(0, 0, plot.y.caption * words, "muted", 11.5, text_anchor="middle", transform=turned)
    _marks(sheet, window, plot.marks, words)


def _table(sheet: Sheet, box: Box, table: Table) -> None:
    left, right = box[0] + 16, box[2] - 16
    pitch = min(22, (box[3] - box[1] - 6) / max(len(table.rows), 1))
    size = min(13, 0.85 * pitch)
    start = left + 10 + max((text_width(row.label, size) for row in table.rows), default=0)
    stop = right - 34 - max((text_width(row.value, size) for row in table.rows), default=0)
    for number, row in enumerate(table.rows):
        y = box[1] + (number + 0.6) * pitch
        if row.total:
            _rule(sheet, [left, y - pitch / 2, right, y - pitch / 2])
        sheet.text(left, y, row.label, "muted" if row.total else "ink", size)
        sheet.text(right, y, row.value, "ink", size, text_anchor="end")
        if row.bar and stop > start:
            _rule(sheet, [start, y, start + row.bar * (stop - start), y], row.color, 0.55 * size)
        if row.glyph is not None:
            frame = Window((stop + 10, y - size / 2, stop + 10 + size, y + size / 2), (-1, 1, -1, 1))
            draw_mark(sheet, frame, Curve(row.glyph, "ink", 1.3))


def draw_view(sheet: Sheet, box: Box, view: View, words: bool = True) -> None:
    """Without `words` a view is drawn bare, as a thumbnail."""
    body = box[0], box[1] + (_heading(sheet, box, view) if words else 0), box[2], box[3]
    match view:
        case Stage():
            _stage(sheet, body, view, words)
        case Plot():
            _plot(sheet, body, view, words)
        case Table():
            _table(sheet, body, view)
