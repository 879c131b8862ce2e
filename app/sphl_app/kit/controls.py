"""Declaring controls. Sliders, links, the command line and validation all come from this one declaration.

Each function declares an attribute of a subclass of `Controls`, and is typed as the value that it holds.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Literal, NamedTuple, TypedDict, TypeVar, Unpack, cast

from sphl_app.kit.kinds import Choice, Control, Medium, Numbers, Radius, Slider, Toggle

T = TypeVar("T")


class _Declared(NamedTuple):
    default: object
    kind: Control


class Controls:
    """The base of every figure's controls. An instance holds values, which its maker has checked."""

    kinds: ClassVar[dict[str, Control]] = {}
    defaults: ClassVar[dict[str, Any]] = {}

    def __init_subclass__(cls) -> None:
        cls.kinds, cls.defaults = {}, {}
        for base in reversed(cls.__mro__):
            for name, each in vars(base).items():
                if isinstance(each, _Declared):
                    cls.defaults[name], cls.kinds[name] = each

    def __init__(self, **values: object) -> None:
        vars(self).update(self.defaults, **values)


class Look(TypedDict, total=False):
    color: str
    more: bool
    hidden: bool
    when: Mapping[str, Sequence[object]]


def declare(default: T, kind: Control) -> T:
    return cast(T, _Declared(default, kind))


def slider(
    label: str,
    default: float,
    low: float,
    high: float,
    unit: str = "",
    *,
    scale: Literal["linear", "log"] = "linear",
    stops: Sequence[tuple[float, str]] = (),
    rate: float = 0,
    **look: Unpack[Look],
) -> float:
    control = Slider(label=label, low=low, high=high, unit=unit, scale=scale, stops=stops, rate=rate, **look)
    return declare(float(default), control)


def count(
    label: str,
    default: int,
    low: int,
    high: int,
    *,
    scale: Literal["linear", "log"] = "linear",
    **look: Unpack[Look],
) -> int:
    control = Slider(label=label, low=low, high=high, scale=scale, whole=True, **look)
    return declare(default, control)


def radius(label: str, default: float, least: float, **look: Unpack[Look]) -> float:
    """A signed radius of curvature in mm; flat is `math.inf`."""
    control = Radius(label=label, least=least, **look)
    return declare(float(default), control)


def medium(
    label: str, default: float | str, names: Mapping[str, float], high: float = 2.6, **look: Unpack[Look]
) -> float | str:
    control = Medium(label=label, low=1, high=high, names=names, **look)
    return declare(default, control)


def choice(
    label: str,
    default: str,
    options: Mapping[str, str],
    *,
    icons: Mapping[str, str] | None = None,
    presets: Mapping[str, Mapping[str, object]] | None = None,
    **look: Unpack[Look],
) -> str:
    """One of a few options. Choosing an option that has a preset also sets the controls that it names."""
    control = Choice(label=label, options=options, icons=icons or {}, presets=presets or {}, **look)
    return declare(default, control)


def toggle(label: str, default: bool, **look: Unpack[Look]) -> bool:
    return declare(default, Toggle(label=label, **look))


def numbers(label: str, group: int, most: int) -> tuple[float, ...]:
    control = Numbers(label=label, group=group, most=most, hidden=True)
    return declare((), control)


def wavelength(default: float = 589, **look: Unpack[Look]) -> float:
    return slider("Wavelength", default, 380, 780, "nm", **look)
