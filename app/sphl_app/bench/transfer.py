"""Scenes that come to the bench from elsewhere: from a chapter's figure, or from a file."""

from dataclasses import replace
from typing import Any

from sphl_app.bench.items import bounds, fitted_view
from sphl_app.bench.packing import text_of, to_link
from sphl_app.kit.definition import Figure
from sphl_app.kit.frame import Frame
from sphl_app.kit.views import Stage
from sphl_core.errors import SphlError
from sphl_core.files.document import Document
from sphl_core.tracing.scene import Scene


def linked(document: Document) -> str:
    """The value of `scene` in a link."""
    return to_link(text_of(document))


def document_from(figure: Figure[Any], frame: Frame) -> Document:
    """A figure's scene, seen as the figure shows it if that is a plain view of it in mm."""
    scene = frame.scene() if frame.scene else None
    if not isinstance(scene, Scene):
        raise SphlError("This figure is not a traced scene, so it cannot be opened on the bench.")
    view, stage = fitted_view(scene), frame.views[next(iter(figure.layout.cells))]
    if isinstance(stage, Stage) and stage.unit == "mm" and not (stage.orbit or stage.stretch):
        left, right, bottom, top = stage.extent
        boxes = [bounds(each) for each in scene.elements]
        if all(a <= right and b >= left and c <= top and d >= bottom for a, b, c, d in boxes):
            center = ((left + right) / 2, (bottom + top) / 2, 0)
            view = replace(view, center=center, width=1.1 * (right - left), height=1.1 * (top - bottom))
    return Document(scene, figure.title, view=view)
