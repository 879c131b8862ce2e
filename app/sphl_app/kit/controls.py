"""Declaring controls. Sliders, links, the command line and validation all come from this one declaration.

Each function returns a `param` parameter for a subclass of `Controls`, typed as the value that it holds.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict, Unpack, cast

import param

from sphl_app.kit.kinds import Choice, Control, Medium, Numbers, Radius, Slider, Toggle


class Controls(param.Parameterized):
    """The base of every figure's controls."""


class Look(TypedDict, total=False):
    color: str
    more: bool
    hidden: bool
    when: Mapping[str, Sequence[object]]


def declare(kind: type[param.Parameter[Any]], default: object, control: Control, **options: Any) -> Any:
    return kind(default=default, label=control.label, metadata={"control": control}, **options)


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
    return cast(float, declare(param.Number, float(default), control, bounds=(low, high)))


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
    return cast(int, declare(param.Integer, default, control, bounds=(low, high)))


def radius(label: str, default: float, least: float, **look: Unpack[Look]) -> float:
    """A signed radius of curvature in mm; flat is `math.inf`."""
    control = Radius(label=label, least=least, **look)
    return cast(float, declare(param.Number, float(default), control, bounds=(-math.inf, math.inf)))


def medium(
    label: str, default: float | str, names: Mapping[str, float], high: float = 2.6, **look: Unpack[Look]
) -> float | str:
    control = Medium(label=label, low=1, high=high, names=names, **look)
    return cast(float | str, declare(param.Parameter, default, control))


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
    return cast(str, declare(param.Selector, default, control, objects=list(options)))


def toggle(label: str, default: bool, **look: Unpack[Look]) -> bool:
    return cast(bool, declare(param.Boolean, default, Toggle(label=label, **look)))


def numbers(label: str, group: int, most: int) -> tuple[float, ...]:
    control = Numbers(label=label, group=group, most=most, hidden=True)
    return cast(tuple[float, ...], declare(param.Parameter, (), control))


def wavelength(default: float = 589, **look: Unpack[Look]) -> float:
    return slider("Wavelength", default, 380, 780, "nm", **look)
