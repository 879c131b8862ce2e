"""Where the power goes: that of all the light, or of the picked ray."""

import numpy as np

from sphl_app.bench.fading import lost_on_the_way
from sphl_app.bench.items import Target, name_of
from sphl_app.bench.picked import Branches
from sphl_app.kit.optics import log_level
from sphl_app.kit.quantities import quantity
from sphl_app.kit.subtree import polarization_glyph
from sphl_app.kit.views import Row, Table
from sphl_core.elements.stops import Screen
from sphl_core.files.document import Document
from sphl_core.light.polarization import stokes
from sphl_core.tracing.tree import Fate, RayTree

_MOST_ROWS = 3  # of elements that absorb


def _row(label: str, share: float, color: str, **more: object) -> list[Row]:
    label = label if len(label) <= 22 else label[:21] + "…"
    shown = share > 1e-15
    return [Row(label, quantity(share, "%"), float(log_level(share)), color, **more)] if shown else []  # type: ignore[arg-type]


def _absorbers(document: Document, tree: RayTree) -> list[Row]:
    emitted, rows = tree.ledger.emitted, []
    faded = lost_on_the_way(tree)
    shares = np.bincount(tree.element + 1, tree.absorbed - faded, 1)[1:] / emitted
    order = np.argsort(-shares, kind="stable").tolist()
    for place in order[:_MOST_ROWS]:
        landing = (tree.element == place) & (tree.fate == Fate.ABSORBED)
        more: dict[str, object] = {}
        if landing.any() and isinstance(document.scene.elements[place], Screen):
            glyph, detail = polarization_glyph(stokes(tree.direction[landing], tree.field[landing]).sum(0))
            more = {"glyph": glyph, "detail": detail}
        rows += _row(name_of(document, Target("elements", place)), float(shares[place]), "green", **more)
    rows += _row("Absorbed on the way", float(faded.sum()) / emitted, "green")
    return rows + _row("Absorbed elsewhere", float(shares[order[_MOST_ROWS:]].sum()), "green")


def _closing(tree: RayTree) -> list[Row]:
    ledger = tree.ledger
    total = (ledger.escaped + ledger.absorbed + ledger.cut) / ledger.emitted
    return [
        *_row("Not followed", ledger.cut / ledger.emitted, "muted"),
        Row("Sum", quantity(total, "%", 6), total=True),
    ]


def ledger_table(document: Document, tree: RayTree) -> Table:
    title = "Where the power goes"
    if not tree.ledger.emitted:
        return Table([Row("There is no light yet.", "")], title)
    escaped = _row("Escaped", tree.ledger.escaped / tree.ledger.emitted, "orange")
    return Table([*_absorbers(document, tree), *escaped, *_closing(tree)], title, "log scale")


def ray_table(document: Document, picked: Branches) -> Table:
    tree, rows = picked.tree, []
    for row, name in picked.outputs.items():
        twins = tree.twin == row
        glyph, detail = polarization_glyph(stokes(tree.direction[twins], tree.field[twins]).sum(0))
        rows += _row(name, float(picked.share[row]), "amber", glyph=glyph, detail=detail, tag=row)
    rest = (tree.fate == Fate.ESCAPED) & ~np.isin(tree.twin, list(picked.outputs))
    rows += _row("Other outputs", float(tree.power[rest].sum()) / tree.ledger.emitted, "amber")
    return Table(
        [*_absorbers(document, tree), *rows, *_closing(tree)], "Where the ray’s power goes", "log scale"
    )
