"""The lens figure, against Fresnel's and the lensmaker's equations."""

import math

import numpy as np
import pytest
from drawing import frame_of, readouts

from sphl_app.engine.catalog import find_figure
from sphl_app.kit.handles import Gesture
from sphl_app.kit.marks import Glow, Handle, Label, Points
from sphl_core import Scene
from sphl_core.analysis.paths import follow
from sphl_core.elements.lens import CylinderRim, Lens
from sphl_core.errors import SphlError
from sphl_core.light.rays import Rays
from sphl_core.tracing.tracer import trace

LENS = find_figure("lens")
PLATE = {"r1": "flat", "r2": "flat", "material": 1.5, "thickness": 4, "height": 0}


def marks(kind, view="scene", **controls):
    return [mark for mark in frame_of("lens", **controls).views[view].marks if isinstance(mark, kind)]


@pytest.mark.parametrize("kind", LENS.kinds["type"].options)
def test_each_type_gives_a_lens_of_that_type_whatever_came_before(kind):
    awkward = {"r1": 16, "r2": 16, "thickness": 1, "rim": "cone", "rim_radius": 30}
    frame = frame_of("lens", **awkward | LENS.kinds["type"].presets[kind] | {"type": kind})
    assert frame.chosen == {"type": kind}
    assert (frame.readouts[0].value > 0) == (kind in ("biconvex", "plano-convex", "concave-convex", "ball"))


def test_the_focal_length_of_a_thick_plano_convex_lens_is_its_radius_over_n_minus_1():
    focal = frame_of("lens", r1=25.8, r2="flat", thickness=5.3, material=1.5, rim_radius=12).readouts[0]
    assert focal.value == pytest.approx(51.6, rel=1e-7)
    assert focal.theory == pytest.approx(51.6)


def test_a_plate_has_no_focal_length_and_says_so():
    frame = frame_of("lens", **PLATE)
    assert frame.readouts[0].value is None
    assert "no focal length" in frame.note


@pytest.mark.parametrize("polarization", ["linear", "circular", "unpolarized"])
def test_outputs_of_a_plate_are_a_geometric_series(polarization):
    found = readouts("lens", **PLATE, depth=3, polarization=polarization)
    assert found["outputs"] == pytest.approx([0.04, 0.96**2, 0.96**2 * 0.04, 0.96**2 * 0.04**2])
    assert found["cut"] == pytest.approx(0.96 * 0.04**3)
    assert found["transmitted"] == pytest.approx(0.96**2)


def test_outputs_show_their_polarization():
    """Near Brewster's angle a reflection of unpolarized light is mostly s, and the rest is slightly p."""
    table = frame_of("lens", **PLATE, tilt=45, polarization="unpolarized", depth=1).views["power"]
    s = (math.sin(math.pi / 4 - (inside := math.asin(0.5**0.5 / 1.5))) / math.sin(math.pi / 4 + inside)) ** 2
    p = s**2  # Abelès's relation, at 45°
    through = ((1 - p) ** 2 - (1 - s) ** 2) / ((1 - p) ** 2 + (1 - s) ** 2)
    assert [row.detail for row in table.rows[:2]] == [f"{(s - p) / (s + p):.0%} s", f"{through:.0%} p"]
    assert table.rows[-1].value == "100.000 %"


def test_the_subtree_is_labeled_as_in_the_paper():
    labels = {label.text for label in marks(Label, depth=2)}
    assert labels == {"Out₀", "Out₁", "Out₂", "P₀", "P₁", "P₂", "E₁"}


def test_total_reflections_and_rim_hits_are_marked():
    assert {mark.name for mark in marks(Points)} == {""}
    steep = {"r1": "flat", "r2": -22, "thickness": 20, "height": 17}  # sin θ = 17/22, above 1/1.62
    assert {mark.name for mark in marks(Points, **steep)} >= {"total reflection"}
    assert "absorbed" in {mark.name for mark in marks(Points, **PLATE | {"height": 14}, tilt=40, depth=12)}


def test_every_ray_is_drawn_to_full_depth():
    """A ray has one segment before the lens, and each of its depth + 1 meetings adds two."""
    (beam,) = marks(Glow, **PLATE, rays=2000, depth=3)
    assert len(beam.segments) == 2000 * (1 + 2 * 4)


def test_phase_space_holds_the_index_times_the_sine():
    """By Snell's law, n sin θ inside a plate is the sine of the tilt outside."""
    beam = marks(Points, "phase", **PLATE, tilt=20, plane=0, rays=5, depth=1)[1]
    assert np.asarray(beam.points)[:, 1] == pytest.approx([math.sin(math.radians(20))] * 5)


@pytest.mark.parametrize("source", ["parallel", "point"])
def test_the_ray_stays_put_when_its_handle_does(source):
    values = LENS.defaults | {"source": source, "tilt": 12.0, "height": -7.0}
    handle = marks(Handle, **values)[0]
    assert LENS.sketch(values).moves[handle.name](Gesture(*handle.at))["height"] == pytest.approx(
        -7, abs=2e-3
    )


def test_a_cone_that_ends_inside_the_glass_is_refused():
    with pytest.raises(SphlError, match="thickness"):
        frame_of("lens", rim="cone", rim_angle=120, thickness=40)


def test_a_source_taken_from_a_joint_trace_is_as_if_traced_alone():
    lens = Lens(r1=30, r2=-30, thickness=10, rim=CylinderRim(12))
    first, second = Rays.of([(-9, 2), (-9, 30)]), Rays.of([(-9, 11.9), (-9, -4)], (1, 0.02), jones=(1, 1j))
    part = follow(Scene([lens], depth=4), first, second).of(second).apart()
    alone = trace(lens, second, depth=4)
    for name in ("start", "power", "parent", "root", "fate"):
        np.testing.assert_allclose(getattr(part, name), getattr(alone, name), atol=1e-12)
    assert vars(part.ledger) == pytest.approx(vars(alone.ledger))
