"""Solids against textbook values and derivations, and the ones that cannot exist."""

import re
from dataclasses import replace

import numpy as np
import pytest
from core.specimens import escaped, reference

from sphl_core.elements.blocks import Block, CylindricalLens, Prism, Wedge
from sphl_core.elements.custom import CustomSolid
from sphl_core.elements.design import CementedGroup, lens_from_focal_length
from sphl_core.elements.lens import ConeRim, CylinderRim, Lens
from sphl_core.elements.round import Ball, Rod
from sphl_core.errors import SphlError
from sphl_core.geometry.primitives import Cone, Conic, Cylinder, HalfSpace, Sphere
from sphl_core.light.materials import C_LINE, D_LINE, F_LINE, refractive_index
from sphl_core.light.rays import Rays
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tracer import trace

RIM, X, ORIGIN = CylinderRim(10), (1, 0, 0), (0, 0, 0)


def main_path(element, origin, direction=X, wavelength=550, medium=1.0):
    """Where rays leave, their directions, and their optical paths so far."""
    tree = trace(
        Scene([element], medium=medium), Rays.of(origin, direction, wavelength, jones=(1, 1)), ghosts=False
    )
    rows = np.flatnonzero(np.isinf(tree.length))
    rows = rows[np.argsort(tree.root[rows])]
    return tree.start[rows], tree.direction[rows], tree.optical_path[rows]


def paraxial(element, **values):
    """The focal length and the x of the focus."""
    (point,), (direction,), _ = main_path(element, (-50, 1e-5), **values)
    slope = -direction[1] / direction[0]
    return 1e-5 / slope, point[0] + point[1] / slope


@pytest.mark.parametrize("case", reference("textbook", "ball_lens"))
def test_ball_lenses(case):
    radius, glass = case["radius"], {"material": case["n"]}
    as_lens = Lens(position=(-radius, 0), r1=radius, r2=-radius, thickness=2 * radius, **glass)
    for ball in (Ball(radius=radius, **glass), as_lens):
        length, focus = paraxial(ball, medium=case["n_outside"])
        assert [length, focus - radius] == pytest.approx([case["efl"], case["bfd"]], abs=1e-8)


@pytest.mark.parametrize("case", reference("textbook", "prism"))
def test_minimum_deviation_of_prisms(case):
    prism = Prism(apex_angle=case["apex_angle"], material=case["n"])
    tilt = np.radians(case["minimum_deviation"] / 2 + np.linspace(-0.5, 0.5, 101))
    heading = np.c_[np.cos(tilt), np.sin(tilt)]
    face = (-12.5 * np.tan(np.radians(prism.apex_angle / 2)), 0)
    _, out, _ = main_path(prism, face - heading, heading)
    deviation = np.degrees(tilt - np.arctan2(out[:, 1], out[:, 0]))
    assert deviation.min() == pytest.approx(case["minimum_deviation"], abs=1e-9)


@pytest.mark.parametrize("case", reference("textbook", "rainbow"))
def test_rainbows(case):
    heights = np.linspace(0.6, 0.99, 4000)
    tree = trace(
        Ball(radius=1, material=case["n"]), Rays.of(np.c_[0 * heights - 2, heights], jones=(0, 1)), depth=3
    )
    first, second = (np.degrees(np.arccos(-tree.direction[escaped(tree, k), 0])) for k in (3, 4))
    assert [first.max(), second.min()] == pytest.approx([case["primary"], case["secondary"]], abs=2e-5)


def test_a_block_shifts_a_ray_and_each_color_by_its_own_index():
    colors = np.array([F_LINE, D_LINE, C_LINE])
    point, direction, _ = main_path(Block(thickness=7, material="F2"), (-4, -3), (4, 3), colors)
    assert point[:, 1] == pytest.approx(7 * np.tan(np.arcsin(0.6 / refractive_index("F2", colors))))
    assert direction == pytest.approx(np.array([(0.8, 0.6, 0)] * 3))


def test_a_wedge_bends_light_toward_its_thick_end():
    _, (out,), _ = main_path(Wedge(angle=20, material=1.5), (-5, 0))
    assert np.arcsin(out[1]) == pytest.approx(np.arcsin(1.5 * np.sin(np.radians(20))) - np.radians(20))


def test_a_rod_guides_light_within_its_numerical_aperture():
    sines = np.sqrt(1.5**2 - 1.4**2) / 1.4 * np.array([0.999, 1.001])
    heading = np.c_[np.sqrt(1 - sines**2), sines]
    point, _, path = main_path(Rod(radius=1, material=1.5), -heading, heading, medium=1.4)
    assert point[0, 0] == pytest.approx(50)
    assert path[0] == pytest.approx(1.4 + 1.5 * 50 / np.sqrt(1 - (sines[0] * 1.4 / 1.5) ** 2))
    assert point[1, 1] == pytest.approx(1)


def test_a_cylindrical_lens_focuses_along_its_height_only():
    lens = CylindricalLens(r1=25.8, thickness=5.3, material=1.5)
    assert paraxial(lens) == pytest.approx((51.6, 5.3 + 51.6 - 5.3 / 1.5))
    _, level, _ = main_path(lens, (-5, 4, 6))
    _, rolled, _ = main_path(replace(lens, roll=90), (-5, 6, 4))
    assert level[0, 2] == 0
    assert rolled[0] == pytest.approx(level[0, [0, 2, 1]])


def test_conic_faces_focus_without_aberration():
    n, heights = 1.5, np.linspace(-9, 9, 8)
    starts = np.c_[0 * heights - 5, 0.6 * heights, 0.8 * heights]
    hyperbolic = Lens(r2=-10, conic2=-(n**2), thickness=6, material=n, rim=RIM)
    elliptic = Lens(r1=10, conic1=-1 / n**2, r2=20, thickness=10, material=n, rim=RIM)
    for lens, focus in ((hyperbolic, 6 + 10 / (n - 1)), (elliptic, 10 * n / (n - 1))):
        point, direction, path = main_path(lens, starts)
        rest = np.linalg.norm((focus, 0, 0) - point, axis=1)
        assert point + rest[:, None] * direction == pytest.approx(np.array([(focus, 0, 0)] * 8), abs=1e-11)
        assert np.ptp(path + rest) < 1e-12


@pytest.mark.parametrize("focal_length", [60, -45])
@pytest.mark.parametrize("shape", [-2, -1, 0, 0.7, 1, 2])
@pytest.mark.parametrize("medium", [1.0, "water", 1.9])
def test_a_lens_from_its_focal_length(focal_length, shape, medium):
    lens = lens_from_focal_length(focal_length, shape, thickness=3, rim=CylinderRim(2), medium=medium)
    assert paraxial(lens, wavelength=D_LINE, medium=medium)[0] == pytest.approx(focal_length)
    c1, c2 = (1 / radius if radius else 0 for radius in (lens.r1, lens.r2))
    assert (c1 + c2) / (c1 - c2) == pytest.approx(shape)


def test_a_group_agrees_with_ray_transfer_matrices():
    table = [(33.3, 9, 1.67), (-22.28, 2.5, 1.73), (-291.07, 4, None), (-40, 2, 1.5), (None,)]
    height, slope, before = 1.0, 0.0, 1.0  # the slope is times the index
    for radius, thickness, index in table[:-1]:
        slope -= height * ((index or 1) - before) / radius
        before = index or 1
        height += thickness * slope / before
    group = CementedGroup(surfaces=table, rim=RIM)
    assert paraxial(group) == pytest.approx((-1 / slope, 17.5 - height / slope))
    tree = trace(group, Rays.of((-5, 3), jones=(1, 0)), ghosts=False)
    assert [tree.surfaces[face].name for face in tree.face[:-1]] == list("12345")


def test_a_solid_of_ones_own_traces_like_the_lens_that_it_describes():
    place = {"position": (3, -2, 1), "axis": (5, 1, 1), "material": 1.6}
    own = CustomSolid(
        faces=[Sphere((50, 0, 0), 50), Sphere((-20, 0, 0), 30), Cylinder(ORIGIN, X, 10)], **place
    )
    lens = Lens(r1=50, r2=-30, thickness=10, rim=CylinderRim(10, opaque=False), **place)
    rays = Rays.of([(-20, y, 2) for y in range(-14, 14)], (1, 0.1, 0))
    assert np.allclose(trace(own, rays, depth=4).field, trace(lens, rays, depth=4).field, rtol=0, atol=1e-10)


ROOT = 0.5**0.5


@pytest.mark.parametrize(
    ("primitive", "crossings"),
    [
        (HalfSpace((2, 0, 0), X), [(12, (-1, 0, 0))]),
        (Sphere(ORIGIN, 5), [(6, (-0.8, 0.6, 0)), (14, (0.8, 0.6, 0))]),
        (Sphere(ORIGIN, 3), []),
        (Cylinder(ORIGIN, (0, 1, 0), 2), [(8, (-1, 0, 0)), (12, X)]),
        (Cone(ORIGIN, X, 90), [(13, (-ROOT, ROOT, 0))]),
        (Cone(ORIGIN, (0, 1, 0), 90), [(7, (-ROOT, -ROOT, 0)), (13, (ROOT, -ROOT, 0))]),
        (Conic(ORIGIN, X, 3, conic=-1), [(11.5, (-ROOT, ROOT, 0))]),
    ],
)
def test_primitives_tell_their_inside_and_their_crossings(primitive, crossings):
    for side, sign in ((primitive, 1), (replace(primitive, inside=False), -1)):
        found = side.crossings((-10, 3, 0), (2, 0, 0))
        assert len(found) == len(crossings)
        for got, (distance, normal) in zip(found, crossings, strict=True):
            assert [got.distance, *got.normal] == pytest.approx([distance, *np.multiply(sign, normal)])
            around = [(distance - 10 + step, 3, 0) for step in (-1e-6, 0, 1e-6)]
            assert side.contains(around).tolist() == [not got.entering, True, got.entering]


@pytest.mark.parametrize(
    ("r1", "r2", "name"),
    [
        (30, -30, "biconvex"),
        (None, -30, "plano-convex"),
        (20, 40, "concave-convex"),
        (-30, 30, "biconcave"),
        (-30, None, "plano-concave"),
        (40, 20, "convex-concave"),
        (None, None, "plate"),
    ],
)
def test_types_of_lens(r1, r2, name):
    assert Lens(r1=r1, r2=r2, thickness=5, rim=RIM).type == name


def test_faces_that_meet_twice_end_where_they_meet_first():
    # The ellipse r² = −76x − 4x² and the circle r² = 289 − (x + 9)² meet where 3x² + 58x + 208 = 0.
    edge, _ = Lens(r1=-38, conic1=3, r2=-17, thickness=8).edges
    assert edge.x == pytest.approx((-29 + np.sqrt(29**2 - 3 * 208)) / 3)


def test_the_advice_for_crossing_faces_is_just_enough():
    given = {"r1": 20, "r2": -20, "thickness": 2, "rim": RIM}
    with pytest.raises(SphlError, match=r"r1 = 20, r2 = -20 and thickness 2 .* rim radius of 10") as refusal:
        Lens(**given)
    radius, thickness = map(float, re.findall(r"([\d.]+) or (?:less|more)", str(refusal.value)))
    assert [radius, thickness] == pytest.approx([np.sqrt(39), 2 * (20 - np.sqrt(300))], rel=2e-4)
    for cure in ({"rim": CylinderRim(radius)}, {"thickness": thickness}):
        first, second = Lens(**given | cure).edges
        assert 0 <= second.x - first.x < 1e-3


@pytest.mark.parametrize(
    ("kind", "values", "message"),
    [
        (
            Lens,
            {"r1": -8, "thickness": 5, "rim": RIM},
            "r1 = -8 cannot reach the rim radius of 10: .* 8 or less",
        ),
        (Lens, {"r1": -8, "r2": 8, "thickness": 5}, "never meet: give the lens a rim."),
        (Lens, {"r1": 3, "r2": -3, "thickness": 7}, "never meet: .* thickness below 6"),
        (Lens, {"r1": 3, "thickness": 7}, "never meet: .* thickness below 6"),
        (Lens, {"thickness": 5, "rim": ConeRim(2, 30)}, "apex at 2 lies inside the lens"),
        (Lens, {"r1": 5, "thickness": 9, "rim": ConeRim(-90, 60)}, "misses the face with r1 = 5"),
        (Lens, {"r2": 2, "conic2": -4, "thickness": 11, "rim": ConeRim(-5, 120)}, "the face with r2 = 2"),
        (Lens, {"r1": 0, "thickness": 5, "rim": RIM}, "r1 cannot be 0"),
        (Lens, {"thickness": -1, "rim": RIM}, "thickness must be from"),
        (Lens, {"thickness": float("nan"), "rim": RIM}, "thickness must be from"),
        (Lens, {"thickness": 1, "rim": 5}, "rim must be"),
        (Block, {"axis": ORIGIN}, "axis must point somewhere"),
        (CylindricalLens, {"r1": 9, "thickness": 12}, "half height of 12.5: make that 9 or less"),
        (CementedGroup, {"surfaces": [(30, 5, 1.5), (12, 1, 1.6), (None,)], "rim": RIM}, "surfaces 2 and 3"),
        (CustomSolid, {"faces": [Cylinder(ORIGIN, X, 2), HalfSpace(ORIGIN, X)]}, "open to infinity"),
        (CustomSolid, {"faces": [Sphere(ORIGIN, 2), Sphere((5, 0, 0), 2)]}, "no space in common"),
        (CustomSolid, {"faces": [Sphere(ORIGIN, 2), HalfSpace((2, 0, 0), X)]}, "no space in common"),
        (lens_from_focal_length, {"focal_length": 2, "thickness": 30}, "make it thinner"),
    ],
)
def test_impossible_solids_are_refused(kind, values, message):
    with pytest.raises(SphlError, match=message):
        kind(**values)
