"""A figure's controls as `param` parameters."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, ClassVar

import numpy as np
import param
from param.parameterized import _syncing, resolve_ref, resolve_value, transform_reference

from sphl_app.kit.kinds import Choice, Control, Medium, Radius, Slider, Toggle
from sphl_app.kit.links import read_value
from sphl_app.kit.quantities import round_step
from sphl_app.web.pane_scenes import as_text
from sphl_core.errors import SphlError


def parameter(kind: Control, default: Any) -> param.Parameter[Any]:
    facts: dict[str, Any] = {"default": default, "label": kind.label, "doc": f"It takes {kind.allowed}."}
    facts |= {"allow_refs": True, "precedence": -1 if kind.hidden else None}
    match kind:
        case Medium():
            return param.Parameter(**facts)
        case Slider(whole=True):
            return param.Integer(**facts, bounds=(int(kind.low), int(kind.high)))
        case Slider():
            step = min((kind.high - kind.low) / 1000, kind.low if kind.scale == "log" else np.inf)
            return param.Number(**facts, bounds=(kind.low, kind.high), step=round_step(step))
        case Radius():
            return param.Number(**facts)
        case Choice():
            return param.Selector(**facts, objects=list(kind.options))
        case Toggle():
            return param.Boolean(**facts)
    return param.Parameter(**facts)


def read(kinds: Mapping[str, Control], name: str, given: object) -> Any:
    """The value that a control takes from a Python object, or from a reference as it stands now."""
    value = resolve_value(given, recursive=False)
    return read_value(kinds, name, value.tolist() if isinstance(value, np.generic) else as_text(value))


class Controlled(param.Parameterized):
    """Its parameters read values as links do, so they take and refuse the same."""

    _kinds: ClassVar[Mapping[str, Control]] = {}
    _held: Mapping[str, Any] = {}  # the controls' values that are in force

    def __setattr__(self, name: str, given: Any) -> None:
        if name in self._kinds and given is not self._held.get(name, self):
            try:
                value = read(self._kinds, name, given)
            except SphlError:
                self._hold(self._held)  # `param.update` may have set others already
                raise
            given = given if resolve_ref(given) else value
        super().__setattr__(name, given)

    def _moved(self) -> dict[str, Any]:
        """What has been set and is not yet in force."""
        return {
            name: read(self._kinds, name, getattr(self, name))
            for name, value in self._held.items()
            if getattr(self, name) != value
        }

    def _hold(self, values: Mapping[str, Any], **more: Any) -> None:
        """Puts values in force without cutting the parameters from their references."""
        self._held = values
        changed = {name: value for name, value in values.items() if getattr(self, name) != value}
        for name, value in changed.items():
            if bounds := getattr(self.param[name], "bounds", None):  # a drag can take a pin past its slider
                self.param[name].bounds = min(bounds[0], value), max(bounds[1], value)
        with _syncing(self, list(changed)):
            self.param.update(changed | more)

    def _tell_source(self, name: str) -> None:
        """Moves the widget or parameter that a control follows. An expression cannot be worked backward."""
        source = transform_reference(self._param__private.refs.get(name))  # type: ignore[no-untyped-call]
        if isinstance(source, param.Parameter) and source.name and not (source.constant or source.readonly):
            value = getattr(self, name)
            with suppress(ValueError, TypeError):  # it may not take all that the control does
                setattr(
                    source.owner, source.name, round(value) if isinstance(source, param.Integer) else value
                )
