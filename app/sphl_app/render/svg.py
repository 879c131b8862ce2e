"""A whole frame as a still that needs no browser to write."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from sphl_app.kit.definition import Figure, Layout
from sphl_app.kit.frame import Frame
from sphl_app.kit.lettering import wrap
from sphl_app.kit.style import Projector, Type
from sphl_app.render.still import Box, Still
from sphl_app.render.svg_views import draw_view, heading_height

WIDTH = 1200
FONTS = "Inter, Helvetica, Arial, sans-serif"


def _document(still: Still, width: float, height: float, zoom: float = 1) -> str:
    across, down = round(zoom * width), round(zoom * height)
    return "\n".join(
        [
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" role="img" '
            f'width="{across}" height="{down}" viewBox="0 0 {across / zoom:.6g} {down / zoom:.6g}" '
            f'font-family="{FONTS}" '
            'fill="none" stroke-linecap="round" stroke-linejoin="round">',
            f'<rect width="{width + 1:.0f}" height="{height + 1:.0f}" fill="{still.color("stage")}"/>',
            *still.parts,
            "</svg>\n",
        ]
    )


def _usual_size(layout: Layout, projector: bool) -> tuple[float, float]:
    width = WIDTH / Projector.zoom if projector else WIDTH
    return width, width / layout.aspect


def _boxes(layout: Layout, width: float, height: float) -> dict[str, Box]:
    xs = (np.cumsum([0, *layout.columns]) * width / sum(layout.columns)).tolist()
    ys = (np.cumsum([0, *layout.rows]) * height / sum(layout.rows)).tolist()
    return {name: (xs[a], ys[b], xs[c], ys[d]) for name, (a, b, c, d) in layout.cells.items()}


def heading_heights(figure: Figure[Any], frames: Sequence[Frame], projector: bool) -> dict[str, float]:
    """The most that each view's heading takes. Given that room, views stay put from frame to frame."""
    boxes = _boxes(figure.layout, *_usual_size(figure.layout, projector))
    return {
        name: max(heading_height(box, each.views[name]) for each in frames) for name, box in boxes.items()
    }


def render_svg(
    figure: Figure[Any],
    frame: Frame,
    *,
    size: tuple[float, float] | None = None,
    theme: str = "dark",
    projector: bool = False,
    phase: float = 0,
    density: float = 2,
    headings: Mapping[str, float] | None = None,
) -> str:
    """The views in a grid of this size, with the readouts under them.

    Beams and pictures have `density` samples to a pixel, so it should be the zoom at which the SVG is shown.
    """
    zoom, weight = (Projector.zoom, Projector.weight) if projector else (1, 1)
    layout, still = figure.layout, Still(theme, phase, weight, density * zoom)
    width, height = size or _usual_size(layout, projector)
    still.add("title", figure.title)
    still.add("desc", frame.description)
    for name, box in _boxes(layout, width, height).items():
        draw_view(still, box, frame.views[name], heading=headings[name] if headings else 0)
        place = {"x": box[0], "y": box[1], "width": box[2] - box[0], "height": box[3] - box[1]}
        still.add("rect", None, stroke=still.color("faint"), **place)
    readouts = [
        f"{each.label} {each.text}{f' ({each.theory_text})' if each.theory_text else ''}".replace(" ", "\xa0")
        for each in frame.readouts
        if each.label
    ]
    for paragraph, color in ((frame.caption, "ink"), (" · ".join(readouts), "ink"), (frame.note, "muted")):
        for line in wrap(paragraph, Type.label, width - 40):
            still.text(16, height + 16, line, color)
            height += 24
    return _document(still, width, height + 6, zoom)


def render_thumbnail(figure: Figure[Any], frame: Frame, width: float = 640, height: float = 400) -> str:
    """The first view alone, without words."""
    still = Still("dark", density=1)
    draw_view(still, (0, 0, width, height), frame.views[next(iter(figure.layout.cells))], words=False)
    return _document(still, width, height)
