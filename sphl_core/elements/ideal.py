"""Ideal sheets that light passes through with no reflection."""

import math
from dataclasses import dataclass

from sphl_core import checks
from sphl_core.elements.thin import Thin
from sphl_core.errors import SphlError
from sphl_core.geometry.frame import Frame
from sphl_core.tracing.interactions import Diffuse, Focus, Polarize, Retard
from sphl_core.tracing.scene import Part


@dataclass(frozen=True, kw_only=True)
class Polarizer(Thin):
    """Passes light polarized `angle` degrees from its height toward its width, and absorbs the rest.

    In a 2D figure 0 passes p and 90 passes s. Its face is named "polarizer".
    """

    angle: float = 0.0

    def _checked(self) -> dict[str, object]:
        return super()._checked() | {"angle": checks.number("angle", self.angle)}

    def _build(self) -> tuple[Part, ...]:
        return (self._flat("polarizer", Polarize(_across(self.frame, self.angle))),)


@dataclass(frozen=True, kw_only=True)
class WavePlate(Thin):
    """Delays light across its fast axis by `retardance` degrees: 90 is a quarter wave, at any wavelength.

    The fast axis lies `angle` degrees from its height toward its width. Its face is named "plate".
    """

    angle: float = 45.0
    retardance: float = 90.0

    def _checked(self) -> dict[str, object]:
        angles = {name: checks.number(name, getattr(self, name)) for name in ("angle", "retardance")}
        return super()._checked() | angles

    def _build(self) -> tuple[Part, ...]:
        return (self._flat("plate", Retard(_across(self.frame, self.angle), self.retardance)),)


@dataclass(frozen=True, kw_only=True)
class ThinLens(Thin):
    """The lens of the thin-lens formula, obeyed at every height and angle. Its face is named "lens".

    No real lens does that: far from the axis this one does not conserve étendue. Optical paths to a focus are
    equal for light that arrives parallel, and for other light only near the axis.
    """

    focal_length: float = 50.0

    def _checked(self) -> dict[str, object]:
        focal_length = checks.number("focal_length", self.focal_length)
        if abs(focal_length) < checks.SHORTEST:
            raise SphlError("focal_length cannot be 0: make it positive to converge or negative to diverge.")
        return super()._checked() | {"focal_length": focal_length}

    def _build(self) -> tuple[Part, ...]:
        return (self._flat("lens", Focus(self.frame, self.focal_length)),)


@dataclass(frozen=True, kw_only=True)
class Diffuser(Thin):
    """Turns each ray at random, by about `spread` degrees (one standard deviation); 90 is Lambertian.

    A `planar` diffuser scatters along its height only, which keeps the rays of a 2D figure in their plane.
    The turn depends on `seed` and on the ray's number, so it does not flicker as the scene moves. Power and
    polarization are kept. Its face is named "diffuser".
    """

    spread: float = 10.0
    planar: bool = False
    seed: int = 0

    def _checked(self) -> dict[str, object]:
        return super()._checked() | {
            "spread": checks.number("spread", self.spread, 0, 90),
            "planar": checks.flag("planar", self.planar),
            "seed": checks.whole("seed", self.seed, 0, 2**31 - 1),
        }

    def _build(self) -> tuple[Part, ...]:
        return (self._flat("diffuser", Diffuse(self.frame, self.spread, self.planar, self.seed)),)


def _across(frame: Frame, angle: float) -> checks.Vector:
    return frame.vector(0, math.cos(math.radians(angle)), math.sin(math.radians(angle)))
