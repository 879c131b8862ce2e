"""A figure's controls as `param` parameters."""

import math
from functools import cache
from typing import Any

import param

from sphl_app.kit.definition import Figure
from sphl_app.kit.kinds import Choice, Control, Medium, Radius, Slider, Toggle


def parameter(kind: Control, default: Any) -> param.Parameter[Any]:
    facts: dict[str, Any] = {"default": default, "label": kind.label, "doc": f"It takes {kind.allowed}."}
    match kind:
        case Medium():
            return param.Parameter(**facts)
        case Slider(whole=True):
            return param.Integer(**facts, bounds=(int(kind.low), int(kind.high)))
        case Slider():
            return param.Number(**facts, bounds=(kind.low, kind.high))
        case Radius():
            return param.Number(**facts, bounds=(-math.inf, math.inf))
        case Choice():
            return param.Selector(**facts, objects=list(kind.options))
        case Toggle():
            return param.Boolean(**facts)
    return param.Parameter(**facts)


@cache
def settings_class(figure: Figure[Any]) -> type[param.Parameterized]:
    declared = {name: parameter(kind, figure.defaults[name]) for name, kind in figure.kinds.items()}
    return type("Settings", (param.Parameterized,), declared)
