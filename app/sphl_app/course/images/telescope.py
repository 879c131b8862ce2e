"""A telescope turns a small angle into a large one: Kepler's upside down, and Galileo's upright."""

import math

from sphl_app.course.images._instruments import FIELD, LAYOUT, PUPIL, draw_lens, show_views
from sphl_app.kit import Controls, Sketch, choice, figure, slider
from sphl_app.kit.scenery import lighthouse
from sphl_core import Beam, Eye, Scene, ThinLens
from sphl_core.pictures.viewers import Observer

SHORTEST = 4.0  # mm: the eyepiece's focal length cannot pass through 0
F_NUMBER = 5  # of the objective
DESIGNS = {"kepler": {"f_eyepiece": 40}, "galileo": {"f_eyepiece": -40}}


class Settings(Controls):
    design = choice("Design", "kepler", {"kepler": "Kepler’s", "galileo": "Galileo’s"}, presets=DESIGNS)
    f_objective = slider("Objective’s focal length", 400, 150, 2000, "mm", scale="log", color="blue")
    f_eyepiece = slider("Eyepiece’s focal length", 40, -80, 80, "mm", color="green")


@figure(
    Settings,
    "A telescope",
    "Lengthen the objective or shorten the eyepiece. A diverging eyepiece turns the view upright.",
    LAYOUT,
)
def draw(s: Settings, sketch: Sketch) -> None:
    f = math.copysign(max(abs(s.f_eyepiece), SHORTEST), s.f_eyepiece)
    kepler, gap, wide, beam = f > 0, s.f_objective + f, s.f_objective / F_NUMBER, abs(f) / F_NUMBER
    # Kepler's eyepiece makes an image of the objective for the eye to stand in. Galileo's has it inside.
    relief, pupil = f * gap / s.f_objective if kepler else 0.01, min(0.999 * beam, PUPIL)
    objective = ThinLens(focal_length=s.f_objective, height=wide)
    eyepiece = ThinLens(position=(gap, 0, 0), focal_length=f, height=0.8 * max(relief, abs(f)) + 4)
    eye = Eye(position=(gap + relief, 0, 0), height=beam + 2)
    tilt, lead = (0.2 if kepler else 0.08) * abs(f) / s.f_objective, 0.3 * s.f_objective
    star = Beam(
        position=(-lead, lead * tilt, 0), direction=(1, -tilt, 0), height=wide, count=7, polarization=45
    )
    scene = Scene([objective, eyepiece, eye] if kepler else [objective, eyepiece], [star])
    light = sketch.trace(scene)
    out = light.after(2).in_order
    gain = out.direction[0, 1] / out.direction[0, 0] / -tilt

    right = 1.12 * max(gap + relief, s.f_objective)
    stage = sketch.stage(
        "scene", (-0.2 * s.f_objective, right, -0.55 * wide, 0.7 * wide), unit="", stretch=True
    )
    stage.axis()
    stage.rays(light, "amber", 1.25, 0.8)
    stage.dot(s.f_objective, 0, "ink", 6)
    if kepler:
        stage.arrow((s.f_objective, 0), (s.f_objective, -tilt * s.f_objective), "violet")
        stage.label((s.f_objective, -tilt * s.f_objective), "real image", "violet", "right", (0, -18))
        stage.elements(eye, color="ink")
        stage.label((gap + relief, 0), "eye", "ink", "left", (6, -48))
    else:
        stage.label((s.f_objective, 0), "shared focal point", "ink", offset=(0, -24))
    draw_lens(stage, objective, "objective", "blue")
    draw_lens(stage, eyepiece, "eyepiece" if kepler else "eyepiece and eye", "green")

    lit = 2 * math.degrees(
        math.atan((wide + pupil * abs(gain)) / 2 / gap)
    )  # beyond it, rays miss the objective
    observer = Observer(eye.position, field=FIELD if kepler else min(lit, FIELD), pupil=pupil)
    show_views(sketch, scene, observer, lighthouse(), "telescope")

    text = sketch.readout("angular_magnification", gain, "Angular magnification", "×", -s.f_objective / f)
    sketch.readout("length", eyepiece.position[0], "Between the lenses", "mm")
    sketch.chosen["design"] = "kepler" if kepler else "galileo"
    sketch.note(f"No eyepiece is that strong, so this one has {f:g} mm.", when=f != s.f_eyepiece)
    sketch.note("Heights are stretched, and the telescope is drawn to fit.")
    sketch.describe(
        f"An objective of {s.f_objective:g} mm and an eyepiece of {f:g} mm magnify a far lighthouse"
    )
    sketch.describe(f"{text}. It is seen {'upside down' if kepler else 'upright'}.")
