"""The page, the SVG and the PNG are one drawing."""

import html
import io
from itertools import combinations

import numpy as np
import pytest
from drawing import frame_of
from pages import ready
from PIL import Image, ImageFilter

from sphl_app.engine.catalog import find_figure
from sphl_app.render.svg import render_svg
from sphl_app.web.assets import data_address, fonts
from sphl_app.web.stills import rasterize

BLUR = 3  # pixels: text and lines may fall a fraction of one apart
WORST, MEAN = 40, 1.5  # levels of 255


def picture(png, tables):
    """A table is compared by its words instead: a still fits in what a page hides or scrolls to."""
    whole = Image.open(io.BytesIO(png)).convert("RGB").crop((0, 0, 2 * 1224, 2 * 578))
    for x, y, width, height in (box.values() for box in tables):
        whole.paste(0, [round(2 * edge) for edge in (x, y, x + width, y + height)])
    return whole


def three_pictures(visit, site, name, theme, projector=False, **controls):
    query = "".join(f"&{key}={value}" for key, value in controls.items()) + "&projector=on" * projector
    page = visit(f"{site}figure/{name}?theme={theme}{query}", device_scale_factor=2)
    figure = ready(page, name)
    zoom = 17 / 14 if projector else 1
    page.add_style_tag(
        content=f".sphl {{ font-size: {14 * zoom}px !important; height: auto !important }}"
        ".sphl .about { display: none } .sphl .views { width: 1224px !important; height: 578px !important }"
    )
    page.wait_for_function(
        """() => document.fonts.status === "loaded" &&
            [...document.querySelectorAll(".body > canvas")].every((canvas) =>
                Math.abs(canvas.height - 2 * canvas.clientHeight) < 2 &&
                Math.abs(canvas.width - 2 * canvas.clientWidth) < 2)"""
    )
    shots = [None, figure.locator(".views").screenshot()]
    while shots[-1] != shots[-2]:  # Bokeh lays out in its own time
        shots.append(figure.locator(".views").screenshot())
    tables = [each.bounding_box() for each in figure.locator(".table .body").all()]
    cells = figure.locator(".row > span").all_text_contents()
    frame, size = frame_of(name, **controls), (1224 / zoom, 578 / zoom)
    svg = render_svg(find_figure(name), frame, size=size, theme=theme, projector=projector)
    assert all(f">{html.escape(cell)}<" in svg for cell in cells if cell)
    font = data_address("font/woff2", fonts()["sans"])
    page.goto("about:blank")
    page.set_content(f"<style>body {{ margin: 0 }}</style>{svg}")
    page.evaluate(
        "async (font) => document.fonts.add(await new FontFace('Inter', font, { weight: '400 700' }).load())",
        f"url({font})",
    )
    pictures = {"page": shots[-1], "svg": page.screenshot(), "png": rasterize(svg)}
    return {kind: picture(png, tables) for kind, png in pictures.items()}


def difference(one, other):
    a, b = (np.asarray(each.reduce(2).filter(ImageFilter.GaussianBlur(BLUR)), float) for each in (one, other))
    return abs(a - b).max(axis=2)[6:-6, 6:-6]


@pytest.mark.parametrize(
    ("name", "theme", "projector"),
    [
        ("lens", "dark", False),  # a beam, labels, a table, a legend and a scale bar
        ("lens", "light", True),
        ("prism", "light", False),  # a beam of many colors
        ("two-sources", "light", False),  # waves and arrows
        ("slits", "dark", False),  # pictures in plots
        ("lens-3d", "dark", True),  # facets
    ],
)
def test_the_page_the_drawing_and_the_picture_agree(visit, site, name, theme, projector):
    pictures = three_pictures(visit, site, name, theme, projector)
    for one, other in combinations(pictures, 2):
        apart = difference(pictures[one], pictures[other])
        assert apart.max() < WORST, (one, other, np.unravel_index(apart.argmax(), apart.shape))
        assert apart.mean() < MEAN, (one, other)


def test_the_page_averages_fringes_finer_than_its_pixels(visit, site):
    """Half of the light is 188 in sRGB."""
    row = visit(f"{site}figure/lens").evaluate(
        """async () => {
            const { developImage } = await import("sphl/paint/fields.js");
            const pixels = Uint8Array.from({ length: 3000 }, (_, i) => (i % 6 < 3 ? 255 : 0));
            const mark = { pixels: Object.assign(pixels, { shape: [1, 1000, 3] }), extent: [0, 230, 0, 9] };
            let out;
            const bitmap = { open: (w, h) => out = new Uint8ClampedArray(4 * w * h), close() {} };
            developImage({ x: Number, y: Number }, mark, bitmap, true);
            return [...out.filter((_, i) => i % 4 === 0)];
        }"""
    )
    assert row[2:-2] == pytest.approx([188] * 226, abs=5)
