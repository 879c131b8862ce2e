"""A lens grows thicker while a short focal length needs it, and then goes back to its own thickness."""

import math
from contextlib import suppress

from sphl_app.bench.changes import reground, shape_factor, with_item
from sphl_app.bench.controls import MOST_THICKENED, Settings
from sphl_app.bench.items import Target
from sphl_app.bench.packing import text_of
from sphl_core.elements.design import design_focal_length
from sphl_core.elements.lens import Lens
from sphl_core.errors import SphlError
from sphl_core.files.document import Document

_REGRINDING = ("focal_length", "shape_factor", "focus")  # the boxes and the handle that set both radii


def with_thickness_kept(
    controls: Settings, document: Document, target: Target | None, changed: str
) -> dict[str, object]:
    """The controls for a document in which the number `changed` of the target has just been set."""
    if target is None or not isinstance(lens := target.of(document), Lens):
        return {"scene": text_of(document)}
    records = list(zip(*(controls.thickened[part::3] for part in range(3)), strict=True))
    if changed == "thickness":
        records = [each for each in records if each[0] != target.place]
    elif changed in _REGRINDING:
        before, medium = target.of(controls.document).thickness, document.scene.medium
        own = (each[2] for each in records if each[0] == target.place and math.isclose(each[1], before))
        wanted = next(own, before)
        if wanted != before:
            with suppress(SphlError):  # it needs the thickness that it has
                length = design_focal_length(lens, medium) or 0
                lens = reground(lens, length, shape_factor(lens), medium, wanted)
            document = with_item(document, target, lens)
        if lens.thickness != wanted:
            others = [each for each in records if each[:2] != (target.place, lens.thickness)]
            records = [(target.place, lens.thickness, wanted), *others][:MOST_THICKENED]
    return {"scene": text_of(document), "thickened": [number for each in records for number in each]}
