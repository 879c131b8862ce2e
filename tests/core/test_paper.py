import cmath
import math

import numpy as np
import pytest
import tmm
from core.specimens import reference

from sphl_core import Ball, Block, ConeRim, CylinderRim, Lens, Mirror, Rays, SphlError, paper
from sphl_core.light.polarization import stokes, to_jones
from sphl_core.paper import LensData, LinearRay, Result, cone_rim, cylinder_rim, trace_ray

RIM = cylinder_rim(10)


def example(**changes):
    values = {"front_radius": 200, "back_radius": 400, "width": 50, "rim": cone_rim(100, 30)}
    return paper.BiconvexLensBuilder(**values | changes).build()


def plate(**handlers):
    return LensData(Block(material=1.5, height=500), **handlers)


def slanted(angle, **values):
    return LinearRay((-1, 0, 0), (math.cos(math.radians(angle)), math.sin(math.radians(angle)), 0), **values)


def test_the_papers_example_lens():
    lens = example().element
    assert (lens.position, lens.r1, lens.r2) == ((-25, 0, 0), 400, -200)
    edges = [value for x, radius in lens.edges for value in (x - 25, radius)]
    assert edges == pytest.approx([-23.626017, 33.125492, 23.959441, 20.375006], abs=1e-6)


@pytest.mark.parametrize(
    ("builder", "back", "front", "radii"),
    [
        (paper.BiconvexLensBuilder, 30, 60, (30, -60)),
        (paper.PlanoConvexLensBuilder, 30, None, (30, None)),
        (paper.PlanoConvexLensBuilder, None, 30, (None, -30)),
        (paper.ConcaveConvexLensBuilder, 30, 60, (30, 60)),
        (paper.ConcaveConvexLensBuilder, 60, 30, (-60, -30)),
        (paper.BiconcaveLensBuilder, 30, 60, (-30, 60)),
        (paper.PlanoConcaveLensBuilder, None, 30, (None, 30)),
        (paper.ConvexConcaveLensBuilder, 30, 60, (-30, -60)),
        (paper.ConvexConcaveLensBuilder, 60, 30, (60, 30)),
    ],
)
@pytest.mark.parametrize("rim", [RIM, cone_rim(-60, 20, opaque=False)])
def test_each_builder_makes_its_type(builder, back, front, radii, rim):
    made = builder().set_center((1, 2, 3)).set_axis((0, 2, 0)).set_back_radius(back).set_front_radius(front)
    lens = made.set_width(6).set_inner_material("f2").set_outer_material("Water").set_rim(rim).build()
    assert (lens.element.r1, lens.element.r2, lens.element.position) == (*radii, (1, -1, 3))
    assert (lens.element.material, lens.outer_material) == ("F2", "water")
    assert builder.__name__.lower().startswith(lens.element.type.replace("-", ""))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: example(width=None), "width"),
        (lambda: example(front_radius=-200), "front_radius"),
        (lambda: example(front_radius=20), "half the width"),
        (lambda: example(rim=cone_rim(10, 30)), "outside the lens"),
        (lambda: example(rim=cylinder_rim(150)), "r1 is the back face"),
        (lambda: paper.PlanoConvexLensBuilder(width=5, rim=RIM).build(), "one face is flat"),
        (
            paper.ConcaveConvexLensBuilder(front_radius=30, back_radius=30, width=5, rim=RIM).build,
            "not a concave",
        ),
        (lambda: LinearRay((0, 0, 0), x_axis=(2, 0, 0)), "across"),
        (lambda: LinearRay((0, 0, 0)).with_stokes([1, 1, 1, 0]), "Stokes"),
        (lambda: LinearRay((0, 0, 0)).with_jones([1, [2]]), "Jones"),
        (lambda: LinearRay((0, 0, 0), source_id=0).with_jones([1, 1j]), "source_id"),
    ],
)
def test_impossible_values_are_refused(make, message):
    with pytest.raises(SphlError, match=message):
        make()


@pytest.mark.parametrize("case", reference("ray_trees"), ids=lambda case: case["name"])
def test_the_single_ray_call_follows_the_reference_trees(case):
    shape, start, rim = case["lens"], case["ray"], case["lens"]["rim"]
    if rim and rim["shape"] == "cone":
        rim = ConeRim(rim["apex_x"], rim["apex_angle"], rim["opaque"])
    elif rim:
        rim = CylinderRim(rim["radius"], rim["opaque"])
    glass = Lens(r1=shape["R1"], r2=shape["R2"], thickness=shape["thickness"], material=shape["n"], rim=rim)
    lens = LensData(glass, shape["n_outside"])
    result = trace_ray(LinearRay(start["origin"], start["direction"], start["E"]), lens, case["depth"])

    events = [node["event"] for node in case["nodes"]]
    count = next((k for k, event in enumerate(events) if event != "split"), len(events))
    last = events[min(count, len(events) - 1)] if events else None
    codes = {"split": Result.SUCCESS, "tir": Result.TIR, "absorbed": Result.RIM, None: Result.NO_INTERSECTION}
    assert (result, lens.tir.occurred, lens.rim.occurred) == (codes[last], last == "tir", last == "absorbed")
    for ray, node in zip(lens.outputs.rays, case["nodes"][:count], strict=True):
        want = [*node["point"], *node["direction"], node["power"], node["optical_path"]]
        assert [*ray.origin, *ray.direction, ray.intensity, ray.optical_path] == pytest.approx(want, abs=1e-9)
        assert ray.field == pytest.approx(np.array(node["field"]) @ [1, 1j], abs=1e-9)
    if last == "absorbed":
        node = case["nodes"][count]
        assert [*lens.rim.point, lens.rim.ray.intensity] == pytest.approx([*node["point"], node["power"]])
    if last == "tir":
        s, p = lens.tir.rays
        assert s.intensity + p.intensity + sum(ray.intensity for ray in lens.outputs.rays) == pytest.approx(1)
        if not count:
            assert s.field + p.field == pytest.approx(np.array(case["nodes"][0]["field"]) @ [1, 1j])


@pytest.mark.parametrize(
    ("angle", "x_axis", "jump"),
    [(0, (0, 1, 1), 180), (50, (0, 1, 0), 180), (60, (0, 1, 0), 0), (60, (0, 0, 1), 180)],
)
def test_the_phase_jump_is_a_half_turn_at_denser_glass_until_brewsters_angle(angle, x_axis, jump):
    lens = plate()
    trace_ray(slanted(angle, x_axis=x_axis), lens, 2)
    assert [ray.phase_jump for ray in lens.outputs.rays] == pytest.approx([jump, 0, 180 - jump])


def test_a_dark_reflection_keeps_its_place_among_the_outputs():
    lens = plate()
    assert trace_ray(LinearRay((-1, 0, 0), (2, 3, 0)), lens, 1) == Result.SUCCESS
    assert [ray.intensity for ray in lens.outputs.rays] == pytest.approx([0, 1])
    assert lens.outputs.rays[0].direction == pytest.approx(np.array([-2, 3, 0]) / 13**0.5)
    assert trace_ray(LinearRay((-1, 0, 0), (2, 3, 0)), lens, 2) == Result.NO_ENERGY


def test_a_faint_ray_stops_and_keeps_its_outputs():
    lens = plate()
    assert trace_ray(slanted(0), lens, 5, 0.01) == Result.NO_ENERGY
    assert [ray.intensity for ray in lens.outputs.rays] == pytest.approx([0.04, 0.9216, 0.036864])
    assert trace_ray(slanted(0), lens, 2, 0.01) == Result.SUCCESS
    assert trace_ray(slanted(180, intensity=0.001), lens, 5, 0.01) == Result.NO_ENERGY
    assert lens.outputs.rays == []


def test_a_ray_may_start_inside():
    lens = LensData(Ball(material=1.5))
    assert trace_ray(LinearRay((0, 0, 0)), lens, 1) == Result.SUCCESS
    assert [ray.intensity for ray in lens.outputs.rays] == pytest.approx([0.96, 0.0384])


def test_an_output_that_meets_the_lens_again_is_not_followed():
    lens = paper.PlanoConcaveLensBuilder(back_radius=10, width=2, rim=cylinder_rim(9.9)).build()
    assert trace_ray(LinearRay((-30, 9, 0)), lens, 5) == Result.RIM
    assert (len(lens.outputs.rays), lens.tree.meetings.max() > 1) == (1, True)


@pytest.mark.parametrize(
    ("ray", "lens", "depth", "epsilon", "word"),
    [
        (slanted(0), example(), -1, 0, "depth"),
        (slanted(0), example(), 1, math.nan, "epsilon"),
        (slanted(0, wavelength=10), example(), 1, 0, "N-BK7"),
        (slanted(0), LensData(Mirror()), 1, 0, "one solid"),
        (None, example(), 1, 0, "LinearRay"),
    ],
)
def test_bad_data_gives_a_code_and_a_reason(ray, lens, depth, epsilon, word):
    assert trace_ray(ray, lens, depth, epsilon) == Result.DATA_ERROR
    assert word in lens.error


def test_each_lens_has_its_own_handlers():
    seen, other = [], plate()
    own = plate(on_output=lambda ray: seen.append("out"), on_tir=lambda s, p: seen.append("tir"))
    rimmed = example()
    rimmed.on_rim = lambda ray, point: seen.append("rim")
    for lens in (own, other):
        trace_ray(LinearRay((-1, 248, 0), (1, 1, 0)), lens, 3)
    trace_ray(LinearRay((0, 50, 0), (0, -1, 0)), rimmed, 3)
    assert seen == ["out", "tir", "rim"]
    assert (own.outputs.rays, len(other.outputs.rays), other.tir.occurred) == ([], 1, True)


@pytest.mark.parametrize("state", [(1, 0, 0, 0), (2, 0, 2, 0), (1, 0, 0, -1), (1, -1, 0, 0), (5, -1, 2, 3)])
def test_any_state_of_light_is_a_sum_of_linear_rays(state):
    ray = LinearRay((1, 2, 3), (1, 2, 2), intensity=state[0], source_id=7, phase_jump=20)
    rays = paper.to_rays(ray.with_stokes(state))
    fields = [rays.field[rays.coherence == each].sum(0) for each in (7, -7)]
    assert stokes(ray.direction, fields).sum(0) == pytest.approx(state)
    assert rays.power.sum() == pytest.approx(state[0])


def test_a_jones_vector_keeps_its_phases():
    ray = LinearRay((0, 0, 0), (1, 2, 2))
    field = sum(part.field for part in ray.with_jones([3j, 4 * cmath.exp(0.3j)]))
    assert to_jones(ray.direction, field) == pytest.approx([0.6j, 0.8 * cmath.exp(0.3j)])


@pytest.mark.parametrize(("jones", "count"), [((1, -2), 1), ((1j, 2j), 1), ((1, 1j), 2), ((2, 1 + 1j), 2)])
def test_records_to_and_from_a_batch(jones, count):
    rays = Rays.of((1, 2, 3), (0, 3, 4), 633, jones=jones, power=2, optical_path=5, coherence=3)
    back = paper.to_rays(paper.from_rays(rays))
    assert back.field.sum(0) == pytest.approx(rays.field[0])
    assert list(zip(back.wavelength, back.optical_path, back.coherence, strict=True)) == [(633, 5, 3)] * count


@pytest.mark.parametrize(("x_axis", "name"), [((0, 0, 1), "s"), ((0, 1, 0), "p")])
@pytest.mark.parametrize("angle", [0, 30, 70])
def test_the_fresnel_function_agrees_with_tmm(x_axis, name, angle):
    result, (back,), through = paper.fresnel(slanted(angle, x_axis=x_axis), (0, 0, 0), (-2, 0, 0), 1.2, 1.7)
    media = (name, 1.2, 1.7, math.radians(angle), tmm.snell(1.2, 1.7, math.radians(angle)))
    assert result == Result.SUCCESS
    assert (back.intensity, through.intensity) == pytest.approx(
        (tmm.interface_R(*media), tmm.interface_T(*media))
    )
    assert through.direction[1] == pytest.approx(math.sin(media[4]))
    assert through.optical_path == pytest.approx(1.2 / math.cos(media[3]))


def test_the_fresnel_function_at_total_reflection_and_for_a_miss():
    result, (s, p), through = paper.fresnel(slanted(60, x_axis=(0, 1, 1)), (0, 0, 0), (1, 0, 0), 1.5, 1)
    assert (result, through) == (Result.TIR, None)
    # X is mirrored in the surface, which for p is the opposite of the axis direction × s.
    assert (s.phase_jump, p.phase_jump) == pytest.approx((-95.739, 180 - 136.198), abs=1e-3)
    assert paper.fresnel(slanted(120), (0, 0, 0), (1, 0, 0), 1, 1.5).result == Result.NO_INTERSECTION
