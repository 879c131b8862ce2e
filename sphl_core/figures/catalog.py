"""Finds the figures: each is a module with a `FIGURE`, named after it, in its chapter's folder.

A module whose name starts with an underscore serves the figures beside it. A figure is imported only when
it is asked for, which keeps the browser engine's start short.
"""

import importlib
import importlib.util
import pkgutil
from dataclasses import fields
from functools import cache
from typing import Any

from sphl_core.errors import SphlError
from sphl_core.figures.kit.figure import Figure
from sphl_core.figures.kit.kinds import Choice, hint, quoted
from sphl_core.figures.kit.settings import plain_values

CHAPTERS = {
    "lenses": "Lenses",
    "polarization": "Polarization",
    "etendue": "Étendue",
    "interference": "Interference",
}


@cache
def folders() -> dict[str, str]:
    """Every figure's name, with the folder that it is in."""
    found = {}
    for folder in (*CHAPTERS, "bench"):
        spec = importlib.util.find_spec(f"sphl_core.figures.{folder}")
        for module in pkgutil.iter_modules(spec.submodule_search_locations if spec else []):
            if not module.name.startswith("_"):
                found[module.name.replace("_", "-")] = folder
    return found


def find_figure(name: str) -> Figure[Any]:
    if name not in folders():
        known = hint(name, folders()) or " `sphl figures` lists them."
        raise SphlError(f"There is no figure named {quoted(name)}.{known}")
    module = importlib.import_module(f"sphl_core.figures.{folders()[name]}.{name.replace('-', '_')}")
    figure: Figure[Any] = module.FIGURE
    return figure


def describe(figure: Figure[Any]) -> dict[str, Any]:
    """The figure's declaration as JSON: all that a page needs to build its controls."""
    controls = []
    for name, kind in figure.kinds.items():
        control = {"name": name, "default": kind.plain(figure.defaults[name])}
        control |= {"kind": type(kind).__name__.lower(), "allowed": kind.allowed}
        control |= {each.name: getattr(kind, each.name) for each in fields(kind)}
        if isinstance(kind, Choice):
            control["options"] = list(kind.options.items())
            control["presets"] = {key: plain_values(figure, dict(each)) for key, each in kind.presets.items()}
        controls.append(control)
    return {
        "name": figure.name,
        "title": figure.title,
        "caption": figure.caption,
        "chapter": (folders()[figure.name], CHAPTERS.get(folders()[figure.name], "")),
        "controls": controls,
        "layout": {each.name: getattr(figure.layout, each.name) for each in fields(figure.layout)},
        "script": figure.script,
    }
