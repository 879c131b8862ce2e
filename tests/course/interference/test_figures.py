"""The figures of the Interference chapter, against the reference values and closed forms."""

import math

import numpy as np
import pytest
from drawing import frame_of, readouts
from interference_cases import cases, stack

from sphl_app.kit.marks import Curve, Image


@pytest.mark.parametrize(("waves", "phase", "intensity"), [(2, 0, 4), (2, 90, 2), (6, 0, 36), (6, 60, 0)])
def test_phasors(waves, phase, intensity):
    assert readouts("phasors", waves=waves, phase=phase)["intensity"] == pytest.approx(intensity)


@pytest.mark.parametrize("case", cases("polarisation_angle"))
def test_two_sources_lose_their_fringes_with_the_angle_between_polarizations(case):
    for row in case["rows"]:
        controls = {"ratio": case["intensity_ratio"] ** 0.5, "polarization": row["angle"], "separation_um": 5}
        assert readouts("two-sources", **controls)["visibility"] == pytest.approx(row["visibility"], abs=0.01)


def test_two_sources_make_dark_fringes_on_hyperbolas():
    a, c = 0.5 / 4, 2.5 / 2  # the paths differ by half a wavelength
    assert readouts("two-sources")["spacing_um"] == pytest.approx(
        2 * a * math.sqrt(1 + 9**2 / (c**2 - a**2)), rel=1e-3
    )


@pytest.mark.parametrize(
    ("controls", "visibility"),
    [
        ({"sources": "independent"}, 0),
        ({"detuning": 4, "exposure": 25}, 0),
        ({"detuning": 4, "exposure": 12.5}, 2 / math.pi),
    ],
)
def test_fringes_average_away(controls, visibility):
    assert readouts("two-sources", **controls)["visibility"] == pytest.approx(visibility, abs=2e-3)


@pytest.mark.parametrize("case", cases("slit_near_field"))
def test_slits(case):
    controls = {
        key: case[key] for key in ("slits", "width", "separation", "wavelength", "distance") if case[key]
    }
    found = [readouts("slits", probe=y, **controls)["intensity"] for y in case["y"][::5]]
    assert found == pytest.approx(case["intensity"][::5], abs=1e-6)


@pytest.mark.parametrize("case", cases("source_width"))
def test_coherence(case):
    controls = {key: case[key] for key in ("shape", "wavelength", "distance", "separation")}
    for row in case["rows"]:
        found = readouts("coherence", source_width=row["width"], **controls)
        assert found["coherence"] == pytest.approx(row["coherence"], abs=1e-3)


@pytest.mark.parametrize("case", cases("film"), ids=lambda case: case["name"])
@pytest.mark.parametrize("part", "sp")
def test_the_traced_rays_of_a_film_add_up_to_the_wave_unless_it_tunnels(case, part):
    for row in case["rows"][1::3]:
        controls = {"thickness_nm": 1e6 * row["thickness"], "angle": row["angle"], "polarization": part}
        found = readouts("thin-film", depth=20, **controls, **stack(case))
        enters = not row["thickness"] or case["n"][0] * math.sin(math.radians(row["angle"])) < case["n"][1]
        assert found[f"R_{part}"] == pytest.approx(row[f"R_{part}"], abs=1e-9)
        assert found["R_rays"] == pytest.approx(row[f"R_{part}"] if enters else 1, abs=1e-4)


@pytest.mark.parametrize("case", cases("wedge"))
def test_wedge(case):
    assert readouts("wedge", angle=case["angle"], **stack(case))["spacing"] == pytest.approx(
        case["spacing"], rel=1e-3
    )


def test_fringes_too_fine_for_the_picture_leave_no_false_pattern():
    def swing(angle):
        marks = frame_of("wedge", angle=angle).views["fringes"].marks
        return np.ptp([each for each in marks if isinstance(each, Image)][-2].pixels[0, 10:, 0])  # unzoomed

    assert swing(0.01) > 200
    assert max(map(swing, (0.17, 0.2, 0.25, 0.3))) <= 1


@pytest.mark.parametrize("case", cases("newton_rings"), ids=lambda case: case["name"])
def test_newtons_rings(case):
    found = readouts("newton-rings", radius=case["R"], **stack(case))
    assert [found["dark_radii"][m - 1] for m in (1, 2, 3, 5)] == pytest.approx(
        case["dark_radii"][:4], rel=1e-3
    )
    for side in ("contrast_reflected", "contrast_transmitted"):
        assert found[side] == pytest.approx(case[side], rel=1e-3)
    assert found["center_reflected"] == pytest.approx(
        case["reflectance_range"][not case["dark_centre"]], abs=1e-5
    )


@pytest.mark.parametrize("controls", [{}, {"n2": 1.62, "n3": 1.75}, {"lift_nm": 400}, {"light": "sodium"}])
def test_the_reflected_and_transmitted_rings_add_up_to_all_the_light(controls):
    marks = frame_of("newton-rings", **controls).views["plot"].marks
    curves = {each.name: np.asarray(each.points)[:, 1] for each in marks if isinstance(each, Curve)}
    assert np.ptp(curves["reflected"]) > 0.4
    assert curves["reflected"] + curves["transmitted"] == pytest.approx(100, abs=0.01)


def test_the_ruler_gives_the_radius_of_a_lifted_lens():
    inner, outer = (math.sqrt(1500 * (m * 589e-6 - 2 * 100e-6)) for m in (1, 5))
    found = readouts("newton-rings", ruler=True, radius=1500, lift_nm=100, inner=inner, outer=outer)
    assert [found["ruler_radius"], found["fitted_radius"]] == pytest.approx([1500, 1500], rel=1e-3)


def test_sodiums_two_lines_fall_out_of_step():
    """Two to one, they leave a third of the fringes, which the lamp's coherence length dims by 2 %."""
    frame = frame_of("newton-rings", light="sodium", spacer=589.3e-6**2 / (4 * 0.597e-6))
    found = {each.name: each for each in frame.readouts}
    assert found["contrast_reflected"].value == pytest.approx(math.exp(-(0.145**2)) / 3, rel=0.02)
    assert found["first_dark_ring"].theory is None
