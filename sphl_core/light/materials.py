"""Refractive indices: a plain number, a material by name, or any function of the wavelength.

An index n + ik with k > 0 absorbs.

The Sellmeier coefficients and their ranges come from the refractiveindex.info database (CC0).
"""

import difflib
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sphl_core import checks
from sphl_core.arrays import Floats
from sphl_core.errors import SphlError
from sphl_core.facts import Fact, Record

Indices = NDArray[Any]  # float64, or complex128 if some absorb


class Substance(Record, ABC, tag=""):
    """A material with values of its own. If it has a `key`, a scene file holds it as an object of them."""

    @abstractmethod
    def index(self, wavelength: Floats) -> Indices:
        """At each wavelength (nm). Raise `SphlError` for one outside the range that is known."""


Material = float | complex | str | Substance | Callable[[float], complex]  # a function is given nm

F_LINE, D_LINE, C_LINE = 486.1327, 587.5618, 656.2725  # nm


@dataclass(frozen=True)
class Sellmeier:
    """n² = 1 + Σ b·w² / (w² − c), with the wavelength w in µm."""

    b: tuple[float, ...]
    c: tuple[float, ...]
    valid: tuple[float, float]  # nm
    origin: str


_SCHOTT = "SCHOTT catalog"

MATERIALS = {
    "N-BK7": Sellmeier(
        (1.03961212, 0.231792344, 1.01046945), (0.00600069867, 0.0200179144, 103.560653), (300, 2500), _SCHOTT
    ),
    "N-SK16": Sellmeier(
        (1.34317774, 0.241144399, 0.994317969), (0.00704687339, 0.0229005, 92.7508526), (310, 2500), _SCHOTT
    ),
    "N-BAF10": Sellmeier(
        (1.5851495, 0.143559385, 1.08521269), (0.00926681282, 0.0424489805, 105.613573), (350, 2500), _SCHOTT
    ),
    "F2": Sellmeier(
        (1.34533359, 0.209073176, 0.937357162),
        (0.00997743871, 0.0470450767, 111.886764),
        (320, 2500),
        _SCHOTT,
    ),
    "N-SF11": Sellmeier(
        (1.73759695, 0.313747346, 1.89878101), (0.013188707, 0.0623068142, 155.23629), (370, 2500), _SCHOTT
    ),
    "fused_silica": Sellmeier(
        (0.6961663, 0.4079426, 0.8974794),
        (0.0684043**2, 0.1162414**2, 9.896161**2),
        (210, 6700),
        "Malitson, J. Opt. Soc. Am. 55, 1205 (1965), at 20 °C",
    ),
    "water": Sellmeier(
        (0.5684027565, 0.1726177391, 0.02086189578, 0.1130748688),
        (0.005101829712, 0.01821153936, 0.02620722293, 10.69792721),
        (182, 1129),
        "Daimon and Masumura, Appl. Opt. 46, 3811 (2007), at 20 °C",
    ),
}

# Glass catalogs give indices relative to air, so air is exactly 1.
_CONSTANT = {"air": 1.0, "vacuum": 1.0}


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


_NAMES = {_key(name): name for name in [*MATERIALS, *_CONSTANT]}


def check_material(name: str, value: object) -> Material:
    """An index as a float, or a material's name in its own spelling (`n-bk7` gives `N-BK7`)."""
    if isinstance(value, Substance) or (callable(value) and isinstance(value, Hashable)):
        return value
    if isinstance(value, complex):
        n, k = checks.number(name, value.real, 0.01, 100), checks.number(f"k of {name}", value.imag, 0, 1000)
        return complex(n, k) if k else n
    if not isinstance(value, str):
        return checks.number(name, value, 0.01, 100)
    if value in MATERIALS:
        return value
    if _key(value) in _NAMES:
        return _NAMES[_key(value)]
    near = difflib.get_close_matches(_key(value), _NAMES, n=1)
    hint = f" (did you mean {_NAMES[near[0]]}?)" if near else ""
    known = ", ".join(_NAMES.values())
    raise SphlError(f"{name} {value!r} is not known{hint}: give an index as a number, or one of {known}.")


MATERIAL = Fact(check_material, "", (1.0, 2.5))


def refractive_index(material: Material, wavelength: ArrayLike) -> Floats:
    """The index at each wavelength (nm), in the shape of `wavelength`. Of n + ik it is n."""
    return complex_index(material, wavelength).real


def complex_index(material: Material, wavelength: ArrayLike) -> Indices:
    """The whole index at each wavelength (nm). It stays real unless the material absorbs."""
    material = check_material("material", material)
    nanometers = np.asarray(wavelength, dtype=np.float64)
    if isinstance(material, Substance):
        return np.broadcast_to(material.index(nanometers), nanometers.shape)
    if callable(material):
        colors, which = np.unique(nanometers, return_inverse=True)
        return np.array([_asked(material, each) for each in colors.tolist()])[which].reshape(nanometers.shape)
    if not isinstance(material, str):
        return np.full(nanometers.shape, material)
    if material in _CONSTANT:
        return np.full(nanometers.shape, _CONSTANT[material])
    glass = MATERIALS[material]
    low, high = glass.valid
    known = (nanometers >= low) & (nanometers <= high)
    if not known.all():
        stray = nanometers[~known].flat[0]
        raise SphlError(f"The index of {material} is known from {low:g} to {high:g} nm, not at {stray:g} nm.")
    square = (nanometers / 1000) ** 2
    return np.sqrt(1 + sum(b * square / (square - c) for b, c in zip(glass.b, glass.c, strict=True)))


def _asked(function: Callable[[float], complex], wavelength: float) -> complex:
    name, value = f"The index that a material's function gives at {wavelength:g} nm", function(wavelength)
    index = check_material(name, np.asarray(value).item())
    if not isinstance(index, float | complex):
        raise SphlError(f"{name} must be a number, not {value!r}.")
    return index


def abbe_number(material: Material) -> float:
    """(n_d − 1) / (n_F − n_C), which is infinite for a plain index."""
    blue, yellow, red = refractive_index(material, [F_LINE, D_LINE, C_LINE])
    return float((yellow - 1) / (blue - red)) if blue != red else float("inf")
