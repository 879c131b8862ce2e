"""Named materials against their data sheets, and all kinds of material in a scene file."""

import json

import numpy as np
import pytest

import sphl_core as sphl
from sphl_core.files.text import dumps, loads
from sphl_core.light.catalog import entries, known_name
from sphl_core.light.materials import D_LINE, abbe_number, complex_index


@pytest.mark.parametrize(
    ("name", "index", "abbe"),
    [
        ("N-LAK9", 1.69100, 54.71),
        ("S-FPL53", 1.43875, 94.93),
        ("H-K9L", 1.51680, 64.20),
        ("ZF1", 1.64769, 33.84),
    ],
)
def test_a_glass_has_the_values_of_its_data_sheet(name, index, abbe):
    assert sphl.refractive_index(name, D_LINE) == pytest.approx(index, abs=2e-5)
    assert abbe_number(name) == pytest.approx(abbe, abs=0.03)


def test_metals_and_crystals_have_their_published_values():
    assert complex_index("gold", 633) == pytest.approx(0.1834 + 3.433j, abs=5e-4)
    assert complex_index("aluminum", 550) == pytest.approx(1.015 + 6.627j, abs=5e-4)
    found = [sphl.refractive_index(name, 589.3) for name in ("calcite", "calcite_e", "quartz_o", "quartz_e")]
    assert found == pytest.approx([1.6584, 1.4864, 1.5443, 1.5534], abs=4e-4)


def test_every_entry_holds_over_its_range_and_is_refused_beyond():
    for name, entry in entries().items():
        index = complex_index(name, np.linspace(*entry.valid, 40))
        assert ((index.real > 0.01) & (index.real < 8) & (index.imag >= 0)).all(), name
        with pytest.raises(sphl.SphlError, match=f"index of {name} is known from"):
            complex_index(name, entry.valid[1] + 1)


def test_aliases():
    given = ["BK7", "k9", "Aluminium", "MgF₂", "F_SILICA", "SF11", "n sf11", "BSL7", "glass"]
    want = ["N-BK7", "H-K9L", "aluminum", "MgF2", "fused_silica", "SF11", "N-SF11", "S-BSL7", None]
    assert list(map(known_name, given)) == want


@pytest.mark.parametrize("name", ["N-BK7", "F2", "N-BAF10"])
def test_a_model_glass_is_close_to_a_normal_one(name):
    model = sphl.ModelGlass(float(sphl.refractive_index(name, D_LINE)), abbe_number(name))
    colors = np.linspace(430, 700, 9)
    assert abbe_number(model) == pytest.approx(abbe_number(name))
    assert sphl.refractive_index(model, colors) == pytest.approx(
        sphl.refractive_index(name, colors), abs=1e-4
    )


@pytest.mark.parametrize(
    "material",
    [
        {"n": 0.18, "k": 3.4},
        {"n_d": 1.6, "v_d": 40},
        {"profile": "parabolic", "n": 1.6, "g": 0.03},
        {"profile": "layered", "heights": [0, 2], "indices": [1.2, 1.3]},
        {"n_o": "quartz_o", "n_e": 1.486, "optic_axis": [1, 1, 0]},
    ],
)
def test_a_material_survives_a_scene_file(material):
    block = {"type": "block", "material": material, "coating": [{"material": "MgF2", "thickness_nm": 99}]}
    assert json.loads(dumps(loads(json.dumps({"elements": [block]}))))["elements"] == [block]


@pytest.mark.parametrize(
    ("element", "words"),
    [
        ({"type": "block", "material": {"profile": "round"}}, "Use one of parabolic, layered"),
        ({"type": "block", "material": {"n_o": 1.5}}, '"n_e" is missing'),
        ({"type": "mirror", "material": "gold"}, "index of gold is known from"),
        (
            {"type": "ball", "coating": [{"material": "TiO2", "thickness_nm": 9}]},
            "index of TiO2 is known from",
        ),
    ],
)
def test_mistakes_are_named(element, words):
    with pytest.raises(sphl.SphlError, match=words):
        loads(json.dumps({"elements": [element], "sources": [{"type": "ray", "wavelength": 2000}]}))
