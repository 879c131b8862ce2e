"""A figure as a Panel object.

Panel's layouts and themes set their children's `width`, `height` and `design`, which are also names of
controls. So the controls belong to a `Viewer`, and what a layout holds is its view.
"""

import copy
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar
from urllib.parse import parse_qsl

import numpy as np
import param
from panel.param import Param
from panel.viewable import Viewable, Viewer
from param.parameterized import Event, edit_constant, resolve_ref

from sphl_app.engine.catalog import describe, find_figure
from sphl_app.kit.definition import Figure, Values
from sphl_app.kit.frame import Frame, Readout
from sphl_app.kit.links import (
    DISPLAY,
    complete,
    plain_values,
    presets,
    read_pairs,
    read_values,
    with_labels,
    write_query,
)
from sphl_app.render.svg import render_svg
from sphl_app.web import pane_files
from sphl_app.web.pane_scenes import Pinned, pins_of, slid
from sphl_app.web.pane_view import FigureView
from sphl_app.web.parameters import Controlled, parameter, read
from sphl_app.web.stills import rasterize
from sphl_core.errors import SphlError
from sphl_core.files.document import Document
from sphl_core.tracing.scene import Scene

Subject = str | os.PathLike[str] | Scene | Document
LAYOUT = [name for name in Viewable.param if name != "name"]
OPTIONS = ("controls", "projector", "paused")


class FigurePane(Controlled, Viewer):
    """A live figure, with a parameter for each control. `sphl_app.figure` makes one."""

    theme: Any = param.Selector(objects=["dark", "light"], allow_refs=True, precedence=-1)
    readouts: Any = param.Dict(
        constant=True, precedence=-1, doc="What the figure measures, by name. All are None if it is refused."
    )
    refusal: Any = param.String(constant=True, precedence=-1, doc="Why this setting has no picture, if so.")

    settings: Any = None  # the controls alone, as a `param` object
    layout: Any = None  # the view, with all of Panel's layout parameters
    readout_details: Mapping[str, Readout] = {}  # each readout with its label, unit and theory

    _figure: ClassVar[Figure[Any]]

    def __init__(
        self, values: Values, options: dict[str, Any], layout: dict[str, Any], /, **params: Any
    ) -> None:
        super().__init__(**params)  # type: ignore[no-untyped-call]
        figure, self._options, self._values = self._figure, options, values
        self._frame: Frame | None = None
        declared = {name: parameter(kind, self.param[name].default) for name, kind in self._kinds.items()}
        self.settings = type("Settings", (Controlled,), declared | {"_kinds": self._kinds})()
        self._shared = ["theme", *(name for name in LAYOUT if name not in self._kinds)]
        layout = {name: getattr(self, name) for name in self._shared if name in params} | layout
        self._stretches = "sizing_mode" not in layout  # until it is given a width
        if self._stretches and layout.get("width") is None:
            layout["sizing_mode"] = "stretch_width"
        view = {"spec": describe(figure), "display": read_pairs(figure, options.items()).strict().display}
        self.layout = FigureView(self, self._from_page, self._png, name=self.name, **view, **layout)
        _copy(self.layout, self, self._shared)
        self._show(values)
        self._watch(self, self._shared, self._to_layout)
        self._watch(self.layout, self._shared, lambda *events: _copy(self.layout, self, _names(events)))
        for holder in (self, self.settings):
            self._watch(holder, list(self._kinds), self._from_python)

    @staticmethod
    def _watch(holder: Any, names: list[str], callback: Any) -> None:
        """Ahead of everyone else's callbacks, so that they find the readouts up to date."""
        holder.param._watch(callback, names, precedence=-2)

    def __panel__(self) -> Any:
        return self.layout

    def __getattr__(self, name: str) -> Any:
        """The rest of what a Panel object has, such as `get_root` and `jslink`, is the view's."""
        if name.startswith("_") or not hasattr(self.layout, name):
            raise AttributeError(f"The figure {self._figure.name} has no attribute {name!r}.")
        return getattr(self.layout, name)

    def __repr__(self) -> str:
        usual = complete(self._figure, {})
        changed = [f"{name}={value!r:.60}" for name, value in self._held.items() if value != usual.get(name)]
        return f"figure({', '.join([repr(self._figure.name), *changed])})"

    def servable(self, *args: Any, **options: Any) -> "FigurePane":  # type: ignore[override]
        """Adds it to the page under `panel serve`."""
        self.layout.servable(*args, **options)
        return self

    def controls(self, parameters: list[str] | None = None, **options: Any) -> Param:
        """Panel's own widgets for the controls."""
        shown = [name for name, kind in self._kinds.items() if not kind.hidden]
        return Param(self, parameters=parameters or shown, **options)  # type: ignore[no-untyped-call]

    def clone(self, **changes: Any) -> "FigurePane":
        """An independent figure with the same values and layout, but for these changes."""
        figure, view = self._figure, self.layout
        chosen = {name: read(figure.kinds, name, changes[name]) for name in changes if name in figure.kinds}
        chosen = {name: value for name, value in chosen.items() if value != self._values[name]}
        layout = {
            name: getattr(view, name) for name in LAYOUT if getattr(view, name) != view.param[name].default
        }
        if self._stretches:
            layout.pop("sizing_mode", None)
        layout = {
            name: copy.copy(layout[name]) for name in layout if name in self._kinds or name not in changes
        }
        given = _with(figure, self._values, chosen) | self._options | {"theme": self.theme, "name": self.name}
        given |= changes
        return pane_of(figure.name, given | {"layout": layout | changes.get("layout", {})})

    def save(self, filename: pane_files.Target, title: str | None = None, *_: Any, **__: Any) -> None:
        """Writes a live `.html` file that needs no network, or any other kind that `sphl export` does.

        Panel's further arguments are taken and have no effect, since the file holds all that it needs.
        """
        pairs = parse_qsl(write_query(self._figure, self._values), keep_blank_values=True)
        pairs += [("theme", self.theme), *self._options.items()]
        pane_files.save((self._figure.name, pairs), filename, title)

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> pane_files.Bundle:
        live = self.layout._repr_mimebundle_(include, exclude)
        return pane_files.with_still(live, self._png(), self._frame.description if self._frame else "")

    def _png(self) -> bytes:
        with suppress(SphlError):  # a letter that no font has should not keep the live figure from showing
            if self._frame:
                return rasterize(render_svg(self._figure, self._frame, theme=self.theme, density=1), zoom=1)
        return b""

    def _to_layout(self, *events: Event) -> None:
        _copy(self, self.layout, _names(events))
        if self._stretches and "width" in _names(events) and "sizing_mode" not in _names(events):
            self.layout.sizing_mode = "stretch_width" if self.width is None else None
            self._stretches = True
        elif "sizing_mode" in _names(events):
            self._stretches = False

    def _from_page(self, changed: dict[str, Any]) -> None:
        try:
            values = self._values | read_values(self._figure, changed)
        except SphlError:
            return
        self._show(values)

    def _from_python(self, *events: Event) -> None:
        holder: Any = events[0].obj
        moved = {name: value for name, value in holder._moved().items() if name in _names(events)}
        if not moved:
            return
        try:
            values = _with(self._figure, self._values, moved)
        except SphlError:
            holder._hold(holder._held)
            raise
        self._show(values, moved, holder)

    def _show(self, values: Values, moved: Values | None = None, mover: object = None) -> None:
        """Puts values in force everywhere. A callback may set others meanwhile, and then those stand."""
        pins = {name: pin.value for name, pin in _pins(self._figure, values).items() if name in self._kinds}
        before, self._values = self._held, values
        held = {**before, **values, **pins, **(moved or {})}
        readouts, refusal = self._measure()
        self.layout.values = plain_values(self._figure, values)
        with edit_constant(self):
            self._hold(held, readouts=readouts, refusal=refusal)
        self.settings._hold(self._held)
        for name in before:
            for holder in (self, self.settings):
                if held[name] != before[name] and not (holder is mover and name in (moved or {})):
                    holder._tell_source(name)

    def _measure(self) -> tuple[dict[str, Any], str]:
        """At a refused setting the readouts keep their names, so that what is bound to one still works."""
        figure, refusal = self._figure, ""
        try:
            self._frame = figure.frame(self._values)
            found = list(self._frame.readouts)
        except SphlError as error:
            self._frame, refusal = None, with_labels(figure, str(error))
            known = self.readout_details.values() or figure.frame(figure.defaults).readouts
            found = [Readout(each.name, None, each.label, each.unit) for each in known]
        self.readout_details = {each.name: each for each in found}
        return {each.name: np.asarray(each.value).tolist() for each in found}, refusal


def _names(events: tuple[Event, ...]) -> list[str]:
    return [event.name for event in events]


def _copy(source: Any, target: Any, names: list[str]) -> None:
    target.param.update(
        {each: getattr(source, each) for each in names if getattr(source, each) != getattr(target, each)}
    )


def _pins(figure: Figure[Any], values: Values) -> dict[str, Pinned]:
    return pins_of(figure, values, [*dir(FigurePane), *OPTIONS])


def _with(figure: Figure[Any], values: Values, changed: Values) -> Values:
    """The values once some controls and pins are set. An option brings its presets, a scene its view."""
    if figure.name == "bench" and "scene" in changed:
        values = figure.defaults
    controls = {name: value for name, value in changed.items() if name in figure.kinds}
    values = values | presets(figure, controls) | controls
    for name in [each for each in changed if each not in controls]:
        if not (pin := _pins(figure, values).get(name)):
            raise SphlError(f"The scene no longer has the pin {name}.")
        values = slid(figure, values, pin, changed[name])
    return values


def _option(value: Any) -> str:
    """As a link says it."""
    return (",".join(value) or "none") if isinstance(value, list | tuple) else str(value)


def pane_of(what: Subject, given: dict[str, Any]) -> FigurePane:
    if isinstance(what, str) and not Path(what).suffix:
        figure = find_figure(what)
    elif isinstance(what, str | os.PathLike | Scene | Document):
        figure, given = find_figure("bench"), {"scene": Path(what) if isinstance(what, str) else what} | given
    else:
        raise SphlError(f"A figure takes a name, a Scene, a Document or a path, not a {type(what).__name__}.")
    layout = dict(given.pop("layout", {}))
    options = {name: _option(given.pop(name)) for name in OPTIONS if name in given}
    chosen = {name: read(figure.kinds, name, given[name]) for name in given if name in figure.kinds}
    values = complete(figure, chosen)
    pins = _pins(figure, values)
    kinds = figure.kinds | {name: pin.kind for name, pin in pins.items()}
    theme = read(DISPLAY, "theme", given["theme"])
    given["theme"] = given["theme"] if resolve_ref(given["theme"]) else theme
    others = [name for name in given if name in kinds or name not in (*LAYOUT, "name", "theme")]
    values = _with(
        figure, values, {name: read(kinds, name, given[name]) for name in others if name not in chosen}
    )
    declared: dict[str, Any] = {name: _layout_parameter(name) for name in LAYOUT if name not in kinds}
    defaults = figure.defaults | {name: pin.kind.settle(pin.value) for name, pin in pins.items()}
    declared |= {name: parameter(kind, defaults[name]) for name, kind in kinds.items()}
    made: Any = type("FigurePane", (FigurePane,), declared | {"_figure": figure, "_kinds": kinds})
    pane: FigurePane = made(values, options, layout, **{"name": figure.title} | given)
    return pane


def _layout_parameter(name: str) -> param.Parameter[Any]:
    """One of Panel's own, left out of `pn.Param`."""
    made: param.Parameter[Any] = copy.copy(Viewable.param[name])
    made.owner, made.watchers, made.precedence = None, {}, -1
    return made
