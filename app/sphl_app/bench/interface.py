"""What the bench's script needs beside the picture, as plain data."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from sphl_app.bench.controls import Settings
from sphl_app.bench.fields import inspector, sliders
from sphl_app.bench.items import anchor, bounds, loops, name_of, targets
from sphl_app.bench.packing import EMPTY, preset_titles
from sphl_app.bench.palette import GROUPS
from sphl_app.bench.screens import show_title
from sphl_app.kit.definition import Quality
from sphl_core.elements.stops import Screen
from sphl_core.files.text import dumps
from sphl_core.files.view import Show


@lru_cache(maxsize=1024)
def _shape(item: Any) -> dict[str, object]:
    """An SVG path in mm, to point at and to highlight."""
    path = "".join(
        "M" + " ".join(f"{value:.7g}" for value in loop.points.ravel().tolist()) + "z" * loop.closed
        for loop in loops(item)
    )
    left, right, bottom, top = bounds(item)
    area = (right - left) * (top - bottom) if loops(item)[0].closed else 0
    return {"path": path, "area": area, "at": list(anchor(item))}


def interface(controls: Settings, screen: int | None, quality: Quality) -> dict[str, object]:
    """While something is dragged, only what follows the drag."""
    document, target, view = controls.document, controls.target, controls.look
    moving: dict[str, object] = {
        "pins": sliders(document),
        "selected": str(target or ""),
        "shape": _shape(target.of(document)) if target else None,
    }
    if quality is Quality.DRAFT:
        return moving
    items = [
        {"target": str(each), "name": name_of(document, each)} | _shape(each.of(document))
        for each in targets(document)
    ]
    screens = [each for each in enumerate(document.scene.elements) if isinstance(each[1], Screen)][:20]
    return moving | {
        "title": document.title,
        "caption": document.caption,
        "items": items,
        "fields": inspector(document, target),
        "ghosts": view.ghosts,
        "images": view.images,
        "show": f"{screen} {view.show}",
        "shows": [[f"{place} {show}", show_title(show, each)] for place, each in screens for show in Show],
        "palette": [
            [group, [[each.label, each.icon] for each in entries]] for group, entries in GROUPS.items()
        ],
        "presets": [[name, title] for name, title in preset_titles().items()],
        "empty": EMPTY,
        "file": dumps(replace(document, view=view) if controls.view else document),
    }
