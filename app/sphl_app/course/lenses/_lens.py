"""The controls of a lens and of the light on it, which the flat and the 3D figure share."""

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from sphl_app.kit.angles import polar
from sphl_app.kit.controls import Controls, choice, medium, radius, slider, toggle, wavelength
from sphl_app.kit.optics import GLASSES
from sphl_core.checks import Vector
from sphl_core.elements.lens import ConeRim, CylinderRim, Lens
from sphl_core.errors import SphlError
from sphl_core.geometry.profile import Curve, meeting
from sphl_core.sources.shapes import Beam, Bundle, PointSource, RaySource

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


def _attempt(s: LensControls, rim: CylinderRim | ConeRim | None) -> Lens:
    return Lens(
        position=(-s.thickness / 2, 0, 0),
        r1=s.r1,
        r2=s.r2,
        thickness=s.thickness,
        material=s.material,
        rim=rim,
    )


def _cone(s: LensControls, radius: float) -> ConeRim:
    apex = s.thickness / 2 + radius / math.tan(math.radians(s.rim_angle) / 2)
    return ConeRim(apex, s.rim_angle, s.opaque)


def _fallbacks(s: LensControls) -> Iterator[tuple[CylinderRim | ConeRim | None, str]]:
    """Rims to try in turn when the one that was asked for does not fit, each with its explanation."""
    widest = min(s.rim_radius, abs(s.r1), abs(s.r2))
    r1, r2 = (each if math.isfinite(each) else None for each in (s.r1, s.r2))
    edge = meeting(Curve("r1", 0, r1, 0), Curve("r2", s.thickness, r2, 0))
    if edge is not None:
        taper = math.tan(math.radians(s.rim_angle) / 2) * (s.rim == "cone")
        if edge.radius <= s.rim_radius - taper * (edge.x - s.thickness / 2):
            yield None, f"The faces meet {edge.radius:.1f} mm from the axis, before they reach the rim."
    if s.rim == "cone":
        for size in (s.rim_radius * np.linspace(0.99, 0.2, 80)).tolist():
            yield _cone(s, size), f"These faces allow a rim radius of only {size:.1f} mm."
    for size in (widest, 0.9999 * min(widest, edge.radius if edge else widest)):
        yield CylinderRim(size, s.opaque), f"{_WHY_A_CYLINDER[s.rim]} {size:.1f} mm."


def build_lens(s: LensControls) -> tuple[Lens, str]:
    """A lens centered on the origin, and a note if its rim had to give way to its faces.

    A cone has the rim's radius at the origin, and narrows the way that light goes.
    """
    cone, cylinder = _cone(s, s.rim_radius), CylinderRim(s.rim_radius, s.opaque)
    rims: dict[str, CylinderRim | ConeRim | None] = {"none": None, "cylinder": cylinder, "cone": cone}
    try:
        return _attempt(s, rims[s.rim]), ""
    except SphlError:
        if s.rim == "cone" and cone.apex < s.thickness:
            raise  # a cone that ends inside the glass is not helped by being narrower
        for rim, note in _fallbacks(s):
            with suppress(SphlError):
                return _attempt(s, rim), note
        raise


def aim(s: LensControls, back: float, height: float = 0, side: float = 0) -> tuple[Vector, Vector]:
    """The start and direction of a ray aimed this `height` above the origin and this far to its `side`.

    Parallel rays start `back` mm before the origin.
    """
    (cos, sin), target = polar(1, s.tilt), polar(height, s.tilt + 90)
    if s.source == "point":
        return (*polar(-s.distance, s.tilt), 0), (*polar(s.distance, s.tilt, target), side)
    return (*polar(-back, s.tilt, target), side), (cos, sin, 0)


def light_sources(
    s: LensControls, back: float, rays: int, height: float, side: float | None = None
) -> tuple[Bundle, RaySource]:
    """The beam and the bright ray. With no `side` they lie in the plane."""
    state: dict[str, Any] = {"wavelength": s.wavelength, "ellipticity": 45 * (s.polarization == "circular")}
    state["polarization"] = s.polarization_angle if s.polarization == "linear" else None
    start, direction = aim(s, back, height, side or 0)
    ray = RaySource(position=start, direction=direction, name="bright ray", **state)
    start, direction = aim(s, back)
    state |= {
        "position": start,
        "direction": direction,
        "count": rays,
        "planar": side is None,
        "name": "beam",
    }
    if s.source == "point":
        return PointSource(half_angle=math.degrees(math.atan2(s.beam_width / 2, s.distance)), **state), ray
    return Beam(height=s.beam_width, **state), ray
