"""Images and their faults, against the trigonometric ray trace of the lens-design handbooks."""

import math

import numpy as np
import pytest
from drawing import frame_of, readouts

from sphl_core.light.materials import C_LINE, D_LINE, F_LINE, abbe_number, refractive_index


def follow(lenses, x, y, angle, wavelength=D_LINE):
    """A ray through cemented spherical lenses, as the line y = offset + slope·x."""
    faces = [(each.position[0], each.r1, refractive_index(each.material, wavelength)) for each in lenses]
    faces.append((lenses[-1].position[0] + lenses[-1].thickness, lenses[-1].r2, 1))
    index = 1
    for vertex, radius, behind in faces:
        q = y * np.cos(angle) + (vertex - x) * np.sin(angle)  # from the vertex to the ray
        incidence = np.arcsin(q / (radius or math.inf) + np.sin(angle))
        refraction = np.arcsin(np.sin(incidence) * index / behind)
        bent = angle - incidence + refraction
        q = q * (np.cos(bent) + np.cos(refraction)) / (np.cos(angle) + np.cos(incidence))
        x, y, angle, index = vertex, q / np.cos(bent), bent, behind
    return y - x * np.tan(angle), np.tan(angle)


def tightest(offset, slope):
    x = -np.cov(offset, slope)[0, 1] / np.var(slope, ddof=1)
    return x, np.mean(offset + x * slope)


@pytest.mark.parametrize(
    ("controls", "stated"),
    [
        ({}, 91.3),
        ({"diameter": 30}, 80),
        ({"distance": 25}, -70),
        ({"distance": 80}, 78.5),
        ({"kind": "diverging"}, -24.6),
    ],
)
def test_the_image_is_where_the_rays_come_closest(controls, stated):
    got, lenses = readouts("focus", **controls), frame_of("focus", **controls).scene().elements
    distance, targets = (
        controls.get("distance", 70),
        controls.get("diameter", 12) * np.linspace(-0.48, 0.48, 25),
    )
    foot, tip = (tightest(*follow(lenses, -distance, y, np.arctan2(targets - y, distance))) for y in (0, 5))
    # The figure weights rays by their power and loses some on the rim, and this trace does neither.
    assert got["image_distance"] == pytest.approx(foot[0], rel=0.015)
    assert got["magnification"] == pytest.approx(tip[1] / 5, rel=0.015)
    assert got["image_distance"] == pytest.approx(stated, abs=0.15)


@pytest.mark.parametrize(("kind", "f"), [("converging", 40), ("diverging", -40)])
@pytest.mark.parametrize("distance", [25, 70, 130])
def test_a_small_thin_lens_obeys_the_thin_lens_equation(kind, f, distance):
    got = readouts("focus", kind=kind, distance=distance, diameter=1, height=0.5)
    image = 1 / (1 / f - 1 / distance)
    assert (got["image_distance"], got["magnification"]) == pytest.approx(
        (image, -image / distance), rel=2e-3
    )


@pytest.mark.parametrize(
    ("aperture", "shape", "stated"), [(30, -1, 0.965), (15, -1, 0.094), (30, 1, 0.209), (30, 0.65, 0.184)]
)
def test_spherical_aberration(aperture, shape, stated):
    controls = {"aperture": aperture, "shape": shape}
    got = readouts("spherical-aberration", **controls)
    lenses = frame_of("spherical-aberration", **controls).scene().elements
    offset, slope = follow(lenses, -20, np.array([1e-4, aperture / 2]), 0.0)
    near, edge = -offset / slope
    assert (got["paraxial_focus"], got["shortfall"]) == pytest.approx((near, near - edge))
    offset, slope = follow(lenses, -20, aperture / 2 * np.sqrt((np.arange(2000) + 0.5) / 2000), 0.0)
    best = -(offset @ slope) / (slope @ slope)
    assert got["spot_radius"] == pytest.approx(np.sqrt(np.mean((offset + best * slope) ** 2)), rel=0.01)
    assert got["spot_radius"] == pytest.approx(stated, abs=6e-4)


@pytest.mark.parametrize(("shape", "conic"), [(-1, 0), (0.3, 0), (1, -2), (-1.5, -1)])
def test_a_narrow_beam_meets_the_third_order_theory(shape, conic):
    frame = frame_of("spherical-aberration", aperture=4, shape=shape, conic=conic)
    shortfall = next(each for each in frame.readouts if each.name == "shortfall")
    assert shortfall.value == pytest.approx(shortfall.theory, rel=5e-3)


def test_the_best_bending_is_near_the_plano_convex():
    sizes = {q: readouts("spherical-aberration", shape=q)["spot_radius"] for q in (0, 0.5, 0.65, 0.8, 1)}
    assert min(sizes, key=sizes.get) == 0.65


@pytest.mark.parametrize("index", [1.5, 1.73, 2])
def test_a_hyperbola_focuses_perfectly_but_only_one_way_round(index):
    perfect = frame_of("spherical-aberration", index=index).actions[-1].values
    assert perfect == {"shape": -1, "conic": -(index**2)}
    got = readouts("spherical-aberration", index=index, **perfect)
    assert (got["spot_radius"], got["shortfall"]) == (0, 0)
    turned = readouts("spherical-aberration", index=index, shape=1, conic=-(index**2))
    assert turned["shortfall"] < 0 < turned["spot_radius"]


def test_the_hyperbola_turned_round():
    """The edge ray, refracted by hand at the hyperbola and at the flat face."""
    height, radius, conic = 15, 30, -2.25
    root = math.sqrt(radius**2 - (1 + conic) * height**2)
    sag, incidence = height**2 / (radius + root), math.atan(height / root)
    inside = incidence - math.asin(math.sin(incidence) / 1.5)
    crossing = (height - (10 - sag) * math.tan(inside)) / math.tan(math.asin(1.5 * math.sin(inside)))
    got = readouts("spherical-aberration", shape=1, conic=conic)["shortfall"]
    assert got == pytest.approx(60 - 10 / 1.5 - crossing)
    assert -12 < got < -11.5


@pytest.mark.parametrize("crown", ["N-BK7", "N-SK16", "fused_silica"])
@pytest.mark.parametrize("flint", ["F2", "N-SF11"])
def test_a_doublet_joins_red_and_blue(crown, flint):
    glasses = {"crown": crown, "flint": flint}
    power = frame_of("achromat", **glasses).actions[0].values["flint_power"]
    # Thin lenses need φ₁/V₁ + φ₂/V₂ = 0 with φ₁ + φ₂ = 10 diopters.
    assert power == pytest.approx(
        -10 * abbe_number(flint) / (abbe_number(crown) - abbe_number(flint)), rel=0.07
    )
    got = readouts("achromat", flint_power=power, **glasses)
    lenses = frame_of("achromat", flint_power=power, **glasses).scene().elements[0].lenses
    offset, slope = follow(lenses, -20, 1e-3, 0.0, np.array([F_LINE, D_LINE, C_LINE]))
    blue, yellow, red = -offset / slope
    assert -1e-3 / slope[1] == pytest.approx(100)
    assert got["doublet_shift"] == pytest.approx(red - blue, abs=1e-7)
    assert abs(red - blue) < 2e-3
    assert got["secondary_spectrum"] == pytest.approx((red + blue) / 2 - yellow)
    assert got["singlet_shift"] == pytest.approx(100 / abbe_number(crown), rel=0.03)


def test_the_achromat_opens_corrected():
    got = readouts("achromat")
    assert abs(got["doublet_shift"]) < 1e-3
    assert got["secondary_spectrum"] == pytest.approx(100 / 2000, rel=0.05)  # the rule for ordinary glasses
    assert (got["singlet_range"], got["doublet_range"]) == pytest.approx((3.3, 0.5), abs=0.05)
    assert readouts("achromat", flint_power=0)["doublet_shift"] == pytest.approx(
        got["singlet_shift"], rel=0.02
    )
    assert readouts("achromat", flint_power=-20)["doublet_shift"] < 0
    assert readouts("achromat", flint="N-SF11")["doublet_shift"] < -1
