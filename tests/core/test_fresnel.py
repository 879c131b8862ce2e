"""One boundary, as a formula and as a traced face, and the materials, against independent values."""

import numpy as np
import pytest
from core.specimens import reference

from sphl_core.elements.blocks import Block
from sphl_core.errors import SphlError
from sphl_core.light.fresnel import fresnel
from sphl_core.light.materials import C_LINE, D_LINE, F_LINE, abbe_number, check_material, refractive_index
from sphl_core.light.rays import Rays
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tracer import trace

BOUNDARIES = pytest.mark.parametrize(
    "case", reference("fresnel"), ids=lambda case: f"{case['n1']} to {case['n2']} at {case['angle']}"
)


@BOUNDARIES
def test_coefficients(case):
    got = fresnel(case["n1"], case["n2"], case["angle"])
    for name in ("r_s", "r_p", "t_s", "t_p"):
        assert getattr(got, name) == pytest.approx(complex(*case[name]), abs=1e-10)
    for name in ("R_s", "R_p", "T_s", "T_p"):
        assert getattr(got, name) == pytest.approx(case[name], abs=1e-10)
    assert got.total == case["tir"]
    assert got.refraction_angle == pytest.approx(
        np.nan if case["tir"] else case["refraction_angle"], abs=1e-8, nan_ok=True
    )


@BOUNDARIES
def test_a_traced_face_gives_the_same_waves(case):
    def heading(degrees):
        return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees)), 0])

    def wave(direction, s, p):
        return 0.6 * s * np.array([0, 0, 1]) + 0.8j * p * np.cross(direction, [0, 0, 1])

    incident = heading(case["angle"])
    scene = Scene([Block(material=case["n2"])], medium=case["n1"], depth=0)
    tree = trace(scene, Rays.of(-incident, incident, field=wave(incident, 1, 1)))
    want = {}
    if case["T_s"]:
        refracted = heading(case["refraction_angle"])
        want[0] = refracted, wave(refracted, np.sqrt(case["T_s"]), np.sqrt(case["T_p"]))
    if case["R_s"]:
        mirrored = heading(180 - case["angle"])
        want[1] = mirrored, wave(mirrored, complex(*case["r_s"]), complex(*case["r_p"]))
    assert tree.reflections[1:].tolist() == list(want)
    for row, (direction, field) in enumerate(want.values(), 1):
        assert tree.direction[row] == pytest.approx(direction, abs=1e-10)
        assert tree.field[row] == pytest.approx(field, abs=1e-10)


@pytest.mark.parametrize("case", reference("textbook", "material"), ids=lambda case: case["name"])
def test_materials(case):
    wavelengths = [F_LINE, D_LINE, C_LINE, *(row["wavelength"] for row in case["rows"])]
    want = [case["n_F"], case["n_d"], case["n_C"], *(row["n"] for row in case["rows"])]
    assert refractive_index(case["name"], wavelengths) == pytest.approx(want, abs=1e-11)
    assert abbe_number(case["name"]) == pytest.approx(case["abbe"], abs=1e-9)


@pytest.mark.parametrize(("name", "index", "abbe"), [("N-SK16", 1.62041, 60.32), ("N-BAF10", 1.67003, 47.11)])
def test_other_glasses_have_their_catalog_values(name, index, abbe):
    assert refractive_index(name, D_LINE) == pytest.approx(index, abs=5e-6)
    assert abbe_number(name) == pytest.approx(abbe, abs=5e-3)


def test_materials_are_found_in_any_spelling_and_refused_with_a_hint():
    assert [check_material("m", name) for name in ("n-bk7", "Fused Silica")] == ["N-BK7", "fused_silica"]
    with pytest.raises(SphlError, match="did you mean N-BK7"):
        check_material("material", "N-BK77")
    with pytest.raises(SphlError, match="from 370 to 2500 nm, not at 300 nm"):
        refractive_index("N-SF11", [500, 300])


@pytest.mark.parametrize("given", [(0, 1.5, 10), (1, np.nan, 10), (1, 1.5, 91), (1, 1.5, np.nan)])
def test_impossible_boundaries_are_refused(given):
    with pytest.raises(SphlError):
        fresnel(*given)
