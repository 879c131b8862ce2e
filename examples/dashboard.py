"""Two figures that share their controls with Panel's widgets. Run `panel serve examples/dashboard.py`."""

import panel as pn

from sphl_app import figure

pn.extension()

angle = pn.widgets.FloatSlider(label="Angle of incidence (°)", value=30, start=0, end=90, step=0.5)
glass = pn.widgets.FloatSlider(label="Index of the glass", value=1.5, start=1.3, end=2.4, step=0.01)

shared = {"theme": "light", "controls": "none", "angle": angle, "n1": 1, "margin": (5, 10)}
bare = figure("fresnel", n2=glass, **shared)
# One layer cancels the reflection if its index is the root of the glass's and it is a quarter wave thick.
film = glass.rx() ** 0.5
coated = figure("thin-film", n2=film, n3=glass, wavelength=550, thickness_nm=550 / 4 / film, **shared)


def reflected(label, surface):
    percent = surface.param.readouts.rx().rx.pipe(lambda found: 50 * (found["R_s"] + found["R_p"]))
    return pn.indicators.Number(label=label, value=percent, format="{value:.2f} %", font_size="28pt")


def to_brewster(_click):
    angle.value = bare.readouts["brewster_angle"]


brewster = pn.widgets.Button(label="Go to Brewster’s angle", on_click=to_brewster)
side = pn.Column(
    "## What a coating saves",
    angle,
    glass,
    brewster,
    reflected("Bare glass reflects", bare),
    reflected("Coated glass reflects", coated),
    width=330,
)
pn.Row(side, pn.Column(bare, coated), sizing_mode="stretch_width").servable(title="What a coating saves")
