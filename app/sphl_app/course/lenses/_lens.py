"""The controls of a lens and of the light on it, which the flat and the 3D figure share."""

import math
from collections.abc import Iterator
from contextlib import suppress

import numpy as np
from numpy.typing import ArrayLike

from sphl_app.kit.controls import Controls, choice, medium, radius, slider, toggle, wavelength
from sphl_app.kit.optics import GLASSES
from sphl_core.arrays import Floats
from sphl_core.elements.lens import ConeRim, CylinderRim, Lens
from sphl_core.errors import SphlError
from sphl_core.geometry.profile import Curve, meeting
from sphl_core.light.polarization import CIRCULAR, linear

# Each type's icon, and a typical lens of that type: r1, r2 and thickness.
_TYPES = {
    "biconvex": ("M12 2q8 10 0 20q-8-10 0-20", 42, -58, 17),
    "plano-convex": ("M15 2v20q-13-10 0-20", 34, math.inf, 12),
    "concave-convex": ("M16 2q-19 10 0 20q-7-10 0-20", 26, 60, 12),
    "biconcave": ("M6 2h12q-9 10 0 20H6q9-10 0-20", -48, 48, 7),
    "plano-concave": ("M7 2h10v20H7q13-10 0-20", -34, math.inf, 7),
    "convex-concave": ("M11 2h8q-18 10 0 20h-8q-8-10 0-20", 70, 27, 7),
    "ball": ("M12 4a8 8 0 0 0 0 16a8 8 0 0 0 0-16", 18, -18, 36),
}
# A type is a pair of faces, so it leaves the rim as the reader set it. Only a ball cannot have one.
_PRESETS = {
    name: {"r1": r1, "r2": r2, "thickness": thickness} | ({"rim": "none"} if name == "ball" else {})
    for name, (_, r1, r2, thickness) in _TYPES.items()
}
_WHY_A_CYLINDER = {
    "none": "These faces do not close by themselves, so they are given a rim of radius",
    "cylinder": "These faces allow a rim radius of only",
    "cone": "No such cone fits these faces, so the rim is a cylinder of radius",
}
_RIMMED = {"rim": ("cylinder", "cone")}


class LensControls(Controls):
    type = choice(
        "Lens type",
        "biconvex",
        {name: name.capitalize() for name in _TYPES},
        icons={name: row[0] for name, row in _TYPES.items()},
        presets=_PRESETS,
    )
    r1 = radius("First face", 42, 16, color="blue")
    r2 = radius("Second face", -58, 16, color="pink")
    material = medium("Glass", "N-SK16", GLASSES)
    rim = choice("Rim", "cylinder", {"none": "None", "cylinder": "Cylinder", "cone": "Cone"}, color="green")
    rim_radius = slider("Rim radius", 20, 4, 30, "mm", color="green", when=_RIMMED)
    rim_angle = slider("Cone angle", 30, 5, 120, "°", color="green", when={"rim": ("cone",)})
    opaque = toggle("Opaque rim", True, color="green", when=_RIMMED, more=True)
    thickness = slider("Thickness", 17, 1, 40, "mm", more=True)
    polarization = choice(
        "Light",
        "linear",
        {"linear": "Linear", "circular": "Circular", "unpolarized": "Unpolarized"},
        color="amber",
        more=True,
    )
    polarization_angle = slider(
        "Polarization",
        45,
        0,
        180,
        "°",
        stops=((0, "p"), (90, "s"), (180, "p")),
        color="amber",
        when={"polarization": ("linear",)},
    )
    wavelength = wavelength(589, more=True)
    source = choice(
        "Source", "parallel", {"parallel": "Parallel", "point": "Point"}, color="orange", more=True
    )
    distance = slider(
        "Source distance",
        44,
        30,
        1000,
        "mm",
        scale="log",
        color="orange",
        more=True,
        when={"source": ("point",)},
    )
    beam_width = slider("Beam width", 34, 1, 60, "mm", color="orange", more=True)
    tilt = slider("Tilt", 0, -45, 45, "°", stops=((0, ""),), color="orange", more=True)


def _attempt(controls: LensControls, rim: CylinderRim | ConeRim | None) -> Lens:
    return Lens(
        position=(-controls.thickness / 2, 0, 0),
        r1=controls.r1,
        r2=controls.r2,
        thickness=controls.thickness,
        material=controls.material,
        rim=rim,
    )


def _cone(controls: LensControls, radius: float) -> ConeRim:
    apex = controls.thickness / 2 + radius / math.tan(math.radians(controls.rim_angle) / 2)
    return ConeRim(apex, controls.rim_angle, controls.opaque)


def _fallbacks(controls: LensControls) -> Iterator[tuple[CylinderRim | ConeRim | None, str]]:
    """Rims to try in turn when the one that was asked for does not fit, each with its explanation."""
    widest = min(controls.rim_radius, abs(controls.r1), abs(controls.r2))
    r1, r2 = (each if math.isfinite(each) else None for each in (controls.r1, controls.r2))
    edge = meeting(Curve("r1", 0, r1, 0), Curve("r2", controls.thickness, r2, 0))
    if edge is not None:
        taper = math.tan(math.radians(controls.rim_angle) / 2) * (controls.rim == "cone")
        if edge.radius <= controls.rim_radius - taper * (edge.x - controls.thickness / 2):
            yield None, f"The faces meet {edge.radius:.1f} mm from the axis, before they reach the rim."
    if controls.rim == "cone":
        for size in (controls.rim_radius * np.linspace(0.99, 0.2, 80)).tolist():
            yield _cone(controls, size), f"These faces allow a rim radius of only {size:.1f} mm."
    for size in (widest, 0.9999 * min(widest, edge.radius if edge else widest)):
        yield CylinderRim(size, controls.opaque), f"{_WHY_A_CYLINDER[controls.rim]} {size:.1f} mm."


def build_lens(controls: LensControls) -> tuple[Lens, str]:
    """A lens centered on the origin, and a note if its rim had to give way to its faces.

    A cone has the rim's radius at the origin, and narrows the way that light goes.
    """
    cone, cylinder = _cone(controls, controls.rim_radius), CylinderRim(controls.rim_radius, controls.opaque)
    rims: dict[str, CylinderRim | ConeRim | None] = {"none": None, "cylinder": cylinder, "cone": cone}
    try:
        return _attempt(controls, rims[controls.rim]), ""
    except SphlError:
        if controls.rim == "cone" and cone.apex < controls.thickness:
            raise  # a cone that ends inside the glass is not helped by being narrower
        for rim, note in _fallbacks(controls):
            with suppress(SphlError):
                return _attempt(controls, rim), note
        raise


def jones_vector(controls: LensControls) -> ArrayLike | None:
    if controls.polarization == "linear":
        return linear(controls.polarization_angle)
    return CIRCULAR if controls.polarization == "circular" else None


def aim(controls: LensControls, across: ArrayLike, back: float) -> tuple[Floats, Floats]:
    """Origins and directions of rays toward points of the plane that faces the source, through the origin.

    `across` holds each point's offsets from the beam's center, up and along z. Parallel rays start `back` mm
    before that plane.
    """
    cos, sin = math.cos(math.radians(controls.tilt)), math.sin(math.radians(controls.tilt))
    forward = np.array([cos, sin, 0])
    targets = np.reshape(across, (-1, 2)) @ np.array([(-sin, cos, 0), (0, 0, 1)])
    if controls.source == "point":
        return -controls.distance * forward, targets + controls.distance * forward
    return targets - back * forward, forward
