"""SVG as PNG, with the fonts that the pages use."""

from functools import cache

import resvg_py

from sphl_app.engine import BUILT
from sphl_core.figures.catalog import find_figure
from sphl_core.figures.output.svg import render_thumbnail


def rasterize(svg: str, zoom: float = 2) -> bytes:
    fonts = [str(path) for path in sorted(BUILT.glob("fonts/*.ttf"))]
    return bytes(
        resvg_py.svg_to_bytes(svg_string=svg, zoom=zoom, font_files=fonts, skip_system_fonts=bool(fonts))
    )


@cache
def thumbnail(name: str) -> bytes:
    figure = find_figure(name)
    return rasterize(render_thumbnail(figure, figure.frame(figure.defaults)), zoom=1)
