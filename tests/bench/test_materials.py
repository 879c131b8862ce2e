"""Editing materials, coatings and polygons in the inspector."""

import math
from dataclasses import replace

import pytest
from drawing import frame_of

import sphl_core as sphl
from sphl_app.bench.fields import inspector, pin_label
from sphl_app.bench.items import Target
from sphl_app.bench.palette import ENTRIES
from sphl_app.bench.typed import with_pin, with_row, with_typed
from sphl_core.files.data import item_from_data
from sphl_core.files.text import dumps, loads

FIRST = Target("elements", 0)


def holding(entry):
    element = item_from_data("elements", ENTRIES[entry].data)
    return sphl.Document(sphl.Scene([element], [sphl.Beam(position=(-20, 0), count=3)]))


def shown(document, target=FIRST):
    return {field["key"]: field.get("value") for field in reversed(inspector(document, target))}


@pytest.mark.parametrize("entry", ["Coated lens", "Doublet", "Metal mirror", "Calcite", "Polygon", None])
def test_every_option_of_a_material_can_be_chosen_and_its_boxes_typed_in(entry):
    document, target = holding(entry or "Block"), entry and FIRST
    for menu in [field for field in inspector(document, target) if "texts" in field][:2]:
        for option in [each for each in menu["options"] if each != "none"]:
            changed = with_typed(document, target, menu["key"], option)
            assert shown(changed, target)[menu["key"]] == option
            assert loads(dumps(changed)) == changed
            for box in inspector(changed, target):
                if box["kind"] == "box" and box["key"].startswith(menu["key"]):
                    typed = with_typed(changed, target, box["key"], box["value"], box["unit"])
                    assert typed.scene == changed.scene


def test_the_catalog_is_searched_by_any_spelling():
    document = holding("Coated lens")
    assert ["S-FPL53" in each["names"] for each in inspector(document, FIRST) if "names" in each] == [True]
    assert shown(with_typed(document, FIRST, "material.search", "lak9"))["material"] == "N-LAK9"
    assert with_typed(document, FIRST, "material.search", " ") == document
    with pytest.raises(sphl.SphlError, match="did you mean N-LAK9"):
        with_typed(document, FIRST, "material.search", "N-LAK99")


def test_layers_are_added_typed_pinned_and_dropped():
    document = holding("Lens")
    for _ in range(2):
        document = with_row(document, FIRST, "coating", adding=True)
    document = with_typed(document, FIRST, "coating.1.thickness_nm", "0.2 µm", "nm")
    pinned = with_pin(document, FIRST, "coating.1.thickness_nm")
    assert pin_label(pinned, pinned.pins[0]) == "Lens 1: layer 2 thickness"
    (lens,) = with_row(document, FIRST, "coating.0", adding=False).scene.elements
    assert lens == replace(lens, coating=[("TiO2", 200)])


def test_a_polygon_gains_a_point_that_can_be_moved():
    document = with_row(holding("Polygon"), FIRST, "points", adding=True)
    assert with_typed(document, FIRST, "points.5.0", "-4").scene.elements[0].points[5] == (-4, 0, 0)


def test_a_profile_takes_more_heights():
    document = with_typed(holding("Graded slab"), FIRST, "material.heights", "-15 0 15", "mm")
    assert shown(document)["material.indices"] == "1.33  1.415  1.5"


def test_the_ledger_tells_absorption_on_the_way_from_a_screens():
    scene = sphl.Scene([sphl.Screen(position=(10, 0))], [sphl.RaySource(wavelength=500)], medium=1.3 + 4e-6j)
    rows = frame_of("bench", scene=dumps(scene)).views["power"].rows
    left = 100 * math.exp(-4 * math.pi * 4e-6 * 10 / 500e-6)
    shares = {row.label: float(row.value.split()[0]) for row in rows}
    assert [shares["Screen 1"], shares["Absorbed on the way"]] == pytest.approx([left, 100 - left], abs=0.06)
