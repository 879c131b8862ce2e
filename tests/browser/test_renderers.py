"""The page, the SVG and the PNG are one drawing."""

import io

import numpy as np
import pytest
from drawing import frame_of
from pages import ready
from PIL import Image, ImageFilter

from sphl_app.assets import data_address, fonts
from sphl_app.stills import rasterize
from sphl_core.figures.catalog import find_figure
from sphl_core.figures.output.svg import render_svg

BLUR = 3  # pixels: text and lines may fall a fraction of one apart
WORST, MEAN = 40, 1.5  # levels of 255


def picture(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def three_pictures(visit, site, name, theme, projector=False, **controls):
    query = "".join(f"&{key}={value}" for key, value in controls.items()) + "&projector=on" * projector
    page = visit(f"{site}figure/{name}?theme={theme}{query}", device_scale_factor=2)
    figure = ready(page, name)
    zoom = 17 / 14 if projector else 1
    page.add_style_tag(
        content=f".sphl {{ font-size: {14 * zoom}px !important; height: auto !important }}"
        ".sphl .views { width: 1224px !important; height: 578px !important }"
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
    frame, size = frame_of(name, **controls), (1224 / zoom, 578 / zoom)
    svg = render_svg(find_figure(name), frame, size=size, theme=theme, projector=projector)
    font = data_address("font/woff2", fonts()["sans"])
    page.goto("about:blank")
    page.set_content(f"<style>body {{ margin: 0 }}</style>{svg}")
    page.evaluate(
        "async (font) => document.fonts.add(await new FontFace('Inter', font, { weight: '400 700' }).load())",
        f"url({font})",
    )
    pictures = {"page": shots[-1], "svg": page.screenshot(), "png": rasterize(svg)}
    return {kind: picture(png).crop((0, 0, 2 * 1224, 2 * 578)) for kind, png in pictures.items()}


def difference(one, other):
    a, b = (np.asarray(each.reduce(2).filter(ImageFilter.GaussianBlur(BLUR)), float) for each in (one, other))
    return abs(a - b).max(axis=2)[6:-6, 6:-6]
