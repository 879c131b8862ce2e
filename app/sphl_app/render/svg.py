"""A whole frame as a still that needs no browser to write."""

from typing import Any

import numpy as np

from sphl_app.kit.definition import Figure
from sphl_app.kit.frame import Frame
from sphl_app.kit.lettering import wrap
from sphl_app.kit.style import Projector, Type
from sphl_app.render.still import Still
from sphl_app.render.svg_views import draw_view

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


def render_svg(
    figure: Figure[Any],
    frame: Frame,
    *,
    size: tuple[float, float] | None = None,
    theme: str = "dark",
    projector: bool = False,
    phase: float = 0,
    density: float = 2,
) -> str:
    """The views in a grid of this size, with the readouts under them.

    Beams and pictures have `density` samples to a pixel, so it should be the zoom at which the SVG is shown.
    """
    zoom, weight = (Projector.zoom, Projector.weight) if projector else (1, 1)
    layout, still = figure.layout, Still(theme, phase, weight, density * zoom)
    width, height = size or (WIDTH / zoom, WIDTH / zoom / layout.aspect)
    still.add("title", figure.title)
    still.add("desc", frame.description)
    xs = (np.cumsum([0, *layout.columns]) * width / sum(layout.columns)).tolist()
    ys = (np.cumsum([0, *layout.rows]) * height / sum(layout.rows)).tolist()
    for name, (left, top, right, bottom) in layout.cells.items():
        draw_view(still, (xs[left], ys[top], xs[right], ys[bottom]), frame.views[name])
        place = {"x": xs[left], "y": ys[top], "width": xs[right] - xs[left], "height": ys[bottom] - ys[top]}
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
