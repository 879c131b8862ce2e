"""Outlines and meshes against the areas and volumes of elementary geometry."""

from dataclasses import replace
from math import pi, radians, sqrt, tan

import numpy as np
import pytest

from sphl_core.elements.blocks import Block, CylindricalLens, Prism, Wedge
from sphl_core.elements.custom import CustomSolid
from sphl_core.elements.drawing import meshes, outlines
from sphl_core.elements.lens import ConeRim, CylinderRim, Lens
from sphl_core.elements.mirror import Mirror
from sphl_core.elements.round import Ball, Rod
from sphl_core.elements.stops import Aperture, Screen, Slits
from sphl_core.geometry.outline import outline
from sphl_core.geometry.primitives import Cone, Cylinder, HalfSpace, Sphere

X, Y, ORIGIN = (1, 0, 0), (0, 1, 0), (0, 0, 0)


def custom(*primitives):
    return CustomSolid(faces=primitives)


# Each with the area of its section and its volume.
SOLIDS = {
    "ball": (Ball(radius=3), 9 * pi, 36 * pi),
    "ball lens": (Lens(r1=3, r2=-3, thickness=6), 9 * pi, 36 * pi),
    "rod": (Rod(length=40, radius=2), 160, 160 * pi),
    "capsule": (Lens(r1=3, r2=-3, thickness=26, rim=CylinderRim(3)), 120 + 9 * pi, 216 * pi),
    "hollow ends": (Lens(r1=-3, r2=3, thickness=4, rim=CylinderRim(3)), 60 - 9 * pi, 54 * pi),
    "paraboloid": (Lens(r1=2, conic1=-1, thickness=4), 64 / 3, 32 * pi),
    "frustum": (Lens(thickness=3, rim=ConeRim(-2, 90)), 21, 39 * pi),
    "cone to a vertex": (Lens(thickness=3, rim=ConeRim(3, 90)), 9, 9 * pi),
    "block": (Block(thickness=2, height=3, width=4), 6, 24),
    "wedge": (Wedge(thickness=1, angle=45, height=6, width=2), 8, 16),
    "prism": (Prism(apex_angle=50, height=4, width=3), 16 * tan(radians(25)), 48 * tan(radians(25))),
    "half rod": (CylindricalLens(r1=4, thickness=4, height=8, width=5), 8 * pi, 40 * pi),
    "shell": (custom(Sphere(ORIGIN, 3), Sphere((0.5, 0, 0), 2, inside=False)), 5 * pi, 76 / 3 * pi),
    "cone": (custom(Cone(ORIGIN, Y, 90), HalfSpace((0, 3, 0), Y, inside=False)), 9, 9 * pi),
    "two cylinders": (custom(Cylinder(ORIGIN, X, 3), Cylinder(ORIGIN, Y, 3)), 36, 144),
    "quarter ball": (
        custom(Sphere(ORIGIN, 3), HalfSpace(ORIGIN, X), HalfSpace(ORIGIN, Y)),
        2.25 * pi,
        9 * pi,
    ),
}


def area_within(loop):
    x, y = loop.points.T
    return (x[:-1] * y[1:] - x[1:] * y[:-1]).sum() / 2


def areas(facets):
    return (
        np.cross(facets.corners[:, 2] - facets.corners[:, 0], facets.corners[:, 3] - facets.corners[:, 1]) / 2
    )


@pytest.mark.parametrize("name", SOLIDS)
@pytest.mark.parametrize("place", [{}, {"position": (70, -20), "axis": (-3, 4)}])
def test_outline_encloses_the_section(name, place):
    solid, area, _ = SOLIDS[name]
    loops = outlines(replace(solid, **place), step=0.5)
    assert all(loop.closed for loop in loops)
    assert sum(map(area_within, loops)) == pytest.approx(area, rel=1e-4)


@pytest.mark.parametrize("name", SOLIDS)
def test_mesh_encloses_the_volume(name):
    solid, _, volume = SOLIDS[name]
    solid = replace(solid, position=(5, 6, 7), axis=(1, -2, 3))
    faces = meshes(solid, steps=96)
    enclosed = sum((areas(each) * (each.corners.mean(axis=1) - solid.position)).sum() for each in faces) / 3
    assert enclosed == pytest.approx(volume, rel=5e-3)
    assert solid.parts[0].shape.volume == pytest.approx(volume, rel=2e-2)


def test_corners_are_exact_and_faces_keep_their_names():
    (loop,) = outlines(Lens(r1=50, r2=-50, thickness=10, rim=CylinderRim(12.5)))
    sag = 50 - sqrt(50**2 - 12.5**2)
    assert [(each.face, each.opaque) for each in loop.strokes] == [
        ("first", False),
        ("rim", True),
        ("second", False),
        ("rim", True),
    ]
    corners = [[sag, 12.5], [sag, -12.5], [10 - sag, -12.5], [10 - sag, 12.5]]
    assert [each.points[0] for each in loop.strokes] == pytest.approx(np.array(corners), abs=1e-12)


@pytest.mark.parametrize("radius", [1e3, 1e6, -1e9, 1e13, 1e20, None])
def test_a_face_can_pass_through_flat(radius):
    (loop,) = outlines(Lens(axis=(2, 1), r1=radius, thickness=4, rim=CylinderRim(10)), step=1e-4)
    assert area_within(loop) == pytest.approx(80 - (1000 / 3 / radius if radius else 0), abs=1e-4)


def test_sections_off_the_axis():
    (slanted,) = outlines(Rod(position=(-40, 0, -30), axis=(4, 0, 3), length=100, radius=3), step=0.5)
    assert area_within(slanted) == pytest.approx(pi * 3 * 5, rel=1e-4)
    (raised,) = outlines(Ball(position=(0, 0, 4), radius=5), step=0.5)
    assert area_within(raised) == pytest.approx(9 * pi, rel=1e-4)
    assert outlines(Ball(position=(0, 0, 5.1), radius=5)) == []
    (resting,) = outlines(Block(position=(0, 0, 2), thickness=3, height=4, width=5, roll=90))
    assert area_within(resting) == pytest.approx(15)


def test_a_hyperboloid_is_drawn_whichever_sheet_lies_nearer():
    (loop,) = outlines(Lens(r2=1, conic2=-2, thickness=15, rim=CylinderRim(2)), step=0.1)
    assert area_within(loop) == pytest.approx(56 + 2 * sqrt(5) + np.arcsinh(2), rel=1e-6)


@pytest.mark.parametrize(
    ("sheet", "pieces", "length", "area"),
    [
        (Screen(height=10), 1, 10, 25 * pi),
        (Screen(height=10, width=3), 1, 10, 30),
        (Aperture(height=10, opening=2), 2, 8, 24 * pi),
        (Aperture(height=10, width=8, opening=2, opening_width=3), 2, 8, 74),
        (Slits(height=10, width=2, count=3, opening=1, separation=2), 4, 7, 14),
        (Mirror(height=10, radius=-5), 1, 5 * pi, 50 * pi),
        (Mirror(height=5, offset=2.5, width=2, radius=5, extruded=True), 1, 2.5 * pi, 5 * pi),
    ],
)
def test_sheets(sheet, pieces, length, area):
    loops = outlines(sheet)
    assert [loop.closed for loop in loops] == [False] * pieces
    drawn = sum(np.linalg.norm(np.diff(loop.points, axis=0), axis=1).sum() for loop in loops)
    assert drawn == pytest.approx(length, rel=1e-4)
    covered = sum(np.linalg.norm(areas(each), axis=1).sum() for each in meshes(sheet, steps=96))
    assert covered == pytest.approx(area, rel=5e-3)


@pytest.mark.parametrize(("r1", "r2"), [(42, -58), (None, -30), (-25, 25), (30, 60), (1e7, None)])
@pytest.mark.parametrize("rim", [CylinderRim(12, opaque=False), ConeRim(60, 24)])
@pytest.mark.parametrize("conic", [0, -2.5, 0.6])
def test_a_lens_drawn_from_its_profile_is_its_section(r1, r2, rim, conic):
    lens = Lens(position=(3, -4, 0), axis=(-1, 2, 0), r1=r1, r2=r2, thickness=9, rim=rim, conic2=conic)
    (quick,), (general,) = outlines(lens, 0.1), outline(lens.body, 0.1)

    def measures(loop):
        (x, y), (dx, dy) = loop.points[:-1].T, np.diff(loop.points, axis=0).T
        lengths = {}
        for each in loop.strokes:
            key = each.face, each.opaque
            lengths[key] = lengths.get(key, 0) + np.hypot(*np.diff(each.points, axis=0).T).sum()
        return lengths | {"area": (x @ dy - y @ dx) / 2, "left": x.min(), "top": y.max()}

    assert measures(quick) == pytest.approx(measures(general), rel=1e-4)
