"""What the rim of a lens does with the light that reaches it."""

import math

from sphl_app.kit import (
    Controls,
    Layout,
    Paths,
    Sketch,
    choice,
    count,
    figure,
    medium,
    quantity,
    radius,
    slider,
    toggle,
)
from sphl_app.kit.angles import polar
from sphl_app.kit.optics import GLASSES, LENS_COLORS
from sphl_app.kit.stage import StageDrawing
from sphl_app.kit.views import Row, Table
from sphl_core import Beam, ConeRim, CylinderRim, Lens, RaySource, Scene

GRIP = -76  # the x of the bright ray's handle
LEAD = 160  # mm from the light's start to the lens
_CONE = {"rim": ("cone",)}
_EXAMPLES: dict[str, dict[str, object]] = {
    "thick": {"r1": 110, "r2": -110, "thickness": 44, "rim": "cylinder", "rim_radius": 26}
    | {"opaque": False, "tilt": 20, "height": 23},
    "paper": {"r1": 400, "r2": -200, "thickness": 50, "rim": "cone", "apex": 100, "rim_angle": 30}
    | {"widens": False, "opaque": True, "tilt": 0, "height": 26},
}
_SHAPE = {"r1", "r2", "thickness", "rim", "rim_radius", "apex", "rim_angle", "widens"}


class Settings(Controls):
    example = choice("Example", "thick", {"thick": "Thick lens", "paper": "The paper’s"}, presets=_EXAMPLES)
    rim = choice("Rim", "cylinder", {"cylinder": "Cylinder", "cone": "Cone"}, color="green")
    opaque = toggle("Paint the rim black", False, color="green")
    tilt = slider("Tilt of the light", 20, -35, 35, "°", stops=((0, ""),), color="orange")
    rim_radius = slider("Rim radius", 26, 10, 40, "mm", color="green", when={"rim": ("cylinder",)}, more=True)
    rim_angle = slider("Cone angle", 30, 10, 45, "°", color="green", when=_CONE, more=True)
    apex = slider("Apex, from the center", 100, 50, 160, "mm", color="green", when=_CONE, more=True)
    widens = toggle("Turn the cone round", False, color="green", when=_CONE, more=True)
    height = slider("Bright ray", 23, -45, 45, "mm", color="amber", more=True)
    r1 = radius("First face", 110, 60, color="blue", more=True)
    r2 = radius("Second face", -110, 60, color="pink", more=True)
    thickness = slider("Thickness", 44, 20, 60, "mm", more=True)
    material = medium("Glass", "N-BK7", GLASSES, more=True)
    depth = count("Depth", 4, 1, 10, more=True)


def _lens(s: Settings) -> Lens:
    half = s.thickness / 2
    cone = ConeRim(half - s.apex if s.widens else half + s.apex, s.rim_angle, s.opaque)
    rim = cone if s.rim == "cone" else CylinderRim(s.rim_radius, s.opaque)
    return Lens(position=(-half, 0, 0), r1=s.r1, r2=s.r2, thickness=s.thickness, material=s.material, rim=rim)


def _cone(s: Settings, stage: StageDrawing, lens: Lens) -> None:
    apex = stage.handle("apex", lambda x: (-x if s.widens else x, 0), "The apex of the cone")
    edge = lens.edges[0 if s.widens else 1]
    sides = [(edge.x - s.thickness / 2, y, *apex) for y in (edge.radius, -edge.radius)]
    stage.lines(sides, "green", 1, 0.6, dashed=True)
    stage.label(apex, "apex", "green", offset=(0, -22))


def _shares(sketch: Sketch, beam: Paths, strayed: Paths) -> dict[str, str]:
    """A table and readouts of all of the beam's light. Returns the shares as the reader sees them."""
    clean, rows, texts = beam.escaped - strayed, [], {}
    for name, label, paths, color in (
        ("direct", "Straight through", clean.reflected(0), "orange"),
        ("ghosts", "Off the faces", clean.reflected(), "orange"),
        ("stray", "Astray by the rim", strayed.escaped, "green"),
        ("absorbed", "Absorbed", beam.absorbed, "red"),
        ("cut", "Still inside", beam.cut, "muted"),
    ):
        share = paths.share
        texts[name] = sketch.readout(
            name, share, label, "%", color=color, shown=name in ("stray", "absorbed")
        )
        rows.append(Row(label, texts[name], share, color))
    total = Row("Sum", quantity(sum(row.bar or 0 for row in rows), "%", 6), total=True)
    sketch.show("beam", Table([*rows, total], "Where the beam goes"))
    return texts


@figure(
    Settings,
    "Stray light from the rim",
    "Tilt the light until it reaches the rim, then paint the rim black or cut it as a cone.",
    Layout(("scene beam", "scene ray"), (2.3, 1), (1, 1.15), aspect=2.35),
)
def draw(s: Settings, sketch: Sketch) -> None:
    lens, direction, rays = _lens(s), (*polar(1, s.tilt), 0), 100 if sketch.draft else 900
    places, radii = [edge.x - s.thickness / 2 for edge in lens.edges], [edge.radius for edge in lens.edges]
    middle, start = ((*polar(-LEAD, s.tilt, (places[0], y)), 0) for y in (0, s.height))
    # The beam just fills the first face. In the plane, light at 45° carries the power of unpolarized light.
    width = 2 * radii[0] * direction[0]
    bundle = Beam(
        position=middle,
        direction=direction,
        height=width,
        count=rays,
        wavelength=589,
        polarization=45,
        name="beam",
    )
    ray = RaySource(position=start, direction=direction, wavelength=589, name="bright ray")
    light = sketch.trace(Scene([lens], [bundle, ray], depth=s.depth, min_power=0))
    beam = light.of(bundle)
    strayed, seen, absorbed = beam.via(lens, "rim"), beam[beam.power > 5e-3 / rays], beam.absorbed

    stage = sketch.stage("scene", (-85, 125, -54, 54))
    stage.axis()
    stage.beam(seen - strayed, width, reach=400)
    stage.beam(seen & strayed, width, "green", gain=2.5, reach=400)
    stage.elements(lens, faces=LENS_COLORS)
    stage.points(absorbed[absorbed.power > 0.3 / rays].end[:: rays // 100, :2], "red", 4)
    sketch.show("ray", stage.subtree(light.of(ray), nodes=False).table())
    if s.rim == "cone":
        _cone(s, stage, lens)
    climb = (GRIP - places[0]) * math.tan(math.radians(s.tilt))
    stage.handle("height", lambda y: (GRIP, y + climb), "The bright ray")

    shares = _shares(sketch, beam, strayed)
    sketch.readout("edge_radii", radii, unit="mm")
    sketch.readout("edge_places", places, unit="mm")
    paint = "black" if s.opaque else "clear"
    sketch.describe(f"A beam tilted by {s.tilt:g}° fills a lens whose rim is a {paint} {s.rim}.")
    sketch.describe(f"The rim absorbs {shares['absorbed']} and sends {shares['stray']} astray.")
    sketch.note("Red dots mark where the black rim absorbs the beam.", when=s.opaque)
    sketch.note("Light that has met the rim is drawn green, and 2.5 times too bright.", when=not s.opaque)
    sketch.chosen["example"] = ""
    for name, values in _EXAMPLES.items():
        if all(getattr(s, key) == values[key] for key in _SHAPE & values.keys()):
            sketch.chosen["example"] = name
