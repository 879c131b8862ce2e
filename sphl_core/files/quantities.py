"""The unit of each number in a scene file, and a useful range for a slider on it."""

from typing import NamedTuple


class Quantity(NamedTuple):
    unit: str = ""
    low: float | None = None
    high: float | None = None


# A key means the same in every class, except where a class is named.
_ROWS = {
    "position center point apex vertex offset": Quantity("mm", -200, 200),
    "axis direction normal field": Quantity("", -1, 1),
    "r1 r2 focal_length Mirror.radius GroupSurface.radius Conic.radius": Quantity("mm", -200, 200),
    "thickness radius opening opening_width separation depth": Quantity("mm", 0.1, 50),
    "height width length": Quantity("mm", 0.1, 100),
    "conic conic1 conic2": Quantity("", -5, 5),
    "angle roll polarization": Quantity("°", -90, 90),
    "Wedge.angle ellipticity": Quantity("°", -45, 45),
    "apex_angle Cone.angle ConeRim.angle": Quantity("°", 1, 179),
    "half_angle spread": Quantity("°", 0, 90),
    "PointSource.half_angle": Quantity("°", 0, 180),
    "phase retardance": Quantity("°", 0, 360),
    "reflectance polarized weights": Quantity("", 0, 1),
    "wavelength": Quantity("nm", 380, 780),
    "power": Quantity("", 0, 10),
    "count": Quantity("", 1, 500),
    "Slits.count": Quantity("", 1, 10),
    "seed coherence": Quantity("", 0, 100),
    "coherence_length": Quantity("mm", 0.001, 10),
}
_QUANTITIES = {name: row for names, row in _ROWS.items() for name in names.split()}


def quantity(record: type, name: str) -> Quantity:
    return _QUANTITIES.get(f"{record.__name__}.{name}") or _QUANTITIES.get(name, Quantity())
