"""Surfaces, materials, media and elements that are defined outside the package."""

import cmath
import json
import math
from dataclasses import astuple, dataclass, field

import numpy as np
import pytest
from core.newcomers import Calcite, CoatedBlock, Layer, graded, ruling

from sphl_app.bench.fields import inspector
from sphl_app.bench.items import Target
from sphl_app.bench.palette import _unlisted
from sphl_core import paper
from sphl_core.analysis.planes import crossings, received
from sphl_core.elements.blocks import Block
from sphl_core.elements.catalog import ELEMENTS
from sphl_core.elements.lens import CylinderRim
from sphl_core.elements.stops import Screen
from sphl_core.elements.thin import Thin
from sphl_core.errors import SphlError
from sphl_core.files.document import Document
from sphl_core.files.schema import keys
from sphl_core.files.text import dumps, loads
from sphl_core.light.materials import Substance
from sphl_core.light.rays import Rays
from sphl_core.sources.shapes import Beam, RaySource
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.surface import Branch, Departure, Surface
from sphl_core.tracing.tracer import trace
from sphl_core.tracing.tree import Event, Fate

P, S = (1, 0), (0, 1)


@pytest.fixture
def ruled():
    yield ruling()
    del ELEMENTS["ruling"]


@pytest.fixture
def profile():
    yield graded()
    del Substance.kinds["graded"]


def closed(tree):
    """The tree, once its ledger is seen to close and to agree with its ends."""
    ends = tree.ends()
    assert sum(astuple(tree.ledger)[1:]) == pytest.approx(tree.ledger.emitted, rel=1e-12)
    assert ends.power[ends.fate == Fate.ABSORBED].sum() == pytest.approx(tree.ledger.absorbed)
    return tree


def out(tree):
    return np.flatnonzero((tree.fate == Fate.ESCAPED) & (tree.reflections == 0))


def test_a_new_element_traces_and_survives_a_scene_file(ruled):
    scene = Scene([ruled(lines_per_mm=800, highest=2)], [RaySource(position=(-5, 0), wavelength=(500, 700))])
    text = dumps(scene)
    assert json.loads(text)["elements"] == [{"type": "ruling", "lines_per_mm": 800, "highest": 2}]
    assert loads(text).scene == scene

    tree = closed(trace(loads(text).scene))
    rows = [row for row in out(tree) if tree.twin[row] == row]
    found = sorted(zip(tree.wavelength[rows], tree.direction[rows, 1], strict=True))
    expected = [(500, 0.4 * m) for m in range(-2, 3)] + [(700, 0.56 * m) for m in range(-1, 2)]
    assert np.array(found) == pytest.approx(np.array(expected))
    assert len(set(tree.path[rows])) == 5
    assert tree.ledger.escaped == pytest.approx(1)


def test_its_facts_check_it_and_describe_it(ruled):
    key = keys(ruled)["lines_per_mm"]
    assert (key.label, key.unit, key.low, key.high, key.default) == ("Line density", "/mm", 100, 1200, 300)
    with pytest.raises(SphlError, match=r"elements\[0\]: lines_per_mm must be from 1 to 5000"):
        loads('{"elements": [{"type": "ruling", "lines_per_mm": 0}]}')
    with pytest.raises(SphlError, match='"lens" already belongs to Lens'):
        type("Other", (Thin,), {}, key="lens")


def test_the_bench_offers_it_and_shows_its_fields(ruled):
    assert [entry.data for entry in _unlisted()] == [{"type": "ruling"}]
    fields = inspector(Document(Scene([ruled()])), Target("elements", 0))
    box = next(each for each in fields if each["key"] == "lines_per_mm")
    assert (box["label"], box["value"], box["unit"]) == ("Line density", "300", "/mm")


def test_many_branches_keep_within_the_budget(ruled):
    stack = [ruled(position=(x, 0), lines_per_mm=20, highest=3) for x in range(6)]
    tree = closed(trace(stack, Rays.of((-5, 0)), budget=1000))
    assert 990 < len(tree) <= 1000
    assert tree.over_budget > 0


def test_a_surface_gets_all_the_rays_of_a_step_at_once():
    @dataclass(frozen=True)
    class Count(Surface):
        calls: list = field(compare=False)

        def scatter(self, arrival):
            self.calls.append((len(arrival.root), *set(arrival.near), *set(arrival.wavelength)))
            return Departure([Branch(arrival.direction, 0.5 * arrival.field)])

    @dataclass(frozen=True, kw_only=True)
    class Counter(Thin):
        def _build(self):
            return (self._flat("counter", Count(calls)),)

    calls = []
    tree = closed(trace(Scene([Counter()], [Beam(position=(-1, 0), count=100)], medium=1.33)))
    assert calls == [(200, 1.33, 550)]
    assert tree.ledger.absorbed == pytest.approx(0.75)


@pytest.mark.parametrize("ghosts", [True, False])
@pytest.mark.parametrize("way", [1, -1])
def test_a_face_takes_a_finish_from_either_side(way, ghosts):
    block = CoatedBlock(material=1.52, layer=Layer(1.38, 550 / 4 / 1.38))
    tree = closed(trace(block, Rays.of((-50 * way, 0), (way, 0)), ghosts=ghosts))
    coated, bare = ((1.52 - 1.38**2) / (1.52 + 1.38**2)) ** 2, (0.52 / 2.52) ** 2
    assert tree.power[out(tree)].sum() == pytest.approx((1 - coated) * (1 - bare))
    assert tree.reflected.any() == ghosts


def test_a_finish_acts_in_a_cemented_face():
    pair = [Block(position=(-10, 0), material=1.5), CoatedBlock(material=1.5, layer=Layer(2, 550 / 8))]
    tree = trace(pair, Rays.of((-5, 0)), depth=0)
    assert tree.power[tree.reflected].sum() == pytest.approx(((1.5**2 - 4) / (1.5**2 + 4)) ** 2)


def cauchy(wavelength):
    return 1.5 + 4000 / math.pow(wavelength, 2)


def test_a_material_may_be_any_function():
    tree = trace(Block(material=cauchy), Rays.of((-1, 0), wavelength=[400, 500, 400], jones=P), ghosts=False)
    assert tree.optical_path[out(tree)] == pytest.approx([16.25, 16.16, 16.25])
    with pytest.raises(SphlError, match="gives at 550 nm must be from"):
        trace(Block(material=lambda _: math.nan), Rays.of((-1, 0)))
    with pytest.raises(SphlError, match="cannot hold a material that is a function"):
        dumps(Scene([Block(material=cauchy)]))


def test_the_papers_library_takes_functions():
    builder = paper.BiconvexLensBuilder(front_radius=50, back_radius=50, width=10, rim=CylinderRim(10))
    lens = builder.set_inner_material(cauchy).set_outer_material(lambda _: 1.2).build()
    ray = paper.LinearRay(origin=(-20, 0, 0), wavelength=400)
    assert paper.trace_ray(ray, lens, 1) == paper.Result.SUCCESS
    assert lens.outputs.rays[0].intensity == pytest.approx((0.325 / 2.725) ** 2)
    boundary = paper.fresnel(ray, (0, 0, 0), (1, 0, 0), 1.0, cauchy)
    assert boundary.reflected[0].intensity == pytest.approx((0.525 / 2.525) ** 2)
    assert paper.trace_ray(ray, builder.set_inner_material(1.5 + 1j).build(), 1) == paper.Result.DATA_ERROR


def test_a_complex_index_absorbs_along_the_path():
    k = 2e-6
    scene = Scene([Block(material=lambda _: complex(1.5, k)), Screen(position=(5, 0), opaque=False)])
    tree = closed(trace(scene, Rays.of((-1, 0), wavelength=500), ghosts=False))
    per_mm = 4 * math.pi * k / 500e-6
    assert tree.power[out(tree)].sum() == pytest.approx(0.96**2 * math.exp(-10 * per_mm))
    assert received(tree, scene, 1).power.sum() == pytest.approx(0.96 * math.exp(-5 * per_mm))
    assert crossings(tree, 2).power.sum() == pytest.approx(0.96 * math.exp(-2 * per_mm))


@pytest.mark.parametrize("angle", [0, 5, 45, 80])
@pytest.mark.parametrize("jones", [S, P])
def test_gold_reflects_by_fresnels_equations_and_absorbs_the_rest(angle, jones):
    gold, cos, sin = 0.1834 + 3.433j, math.cos(math.radians(angle)), math.sin(math.radians(angle))
    root, weight = cmath.sqrt(gold**2 - sin**2), 1 if jones == S else gold**2
    r = (weight * cos - root) / (weight * cos + root)
    tree = closed(trace(Block(material=gold), Rays.of((-cos, -sin), (cos, sin), 633, jones=jones)))
    (row,) = np.flatnonzero(tree.fate == Fate.ESCAPED)
    axis = (0, 0, 1) if jones == S else (-sin, -cos, 0)  # z × direction, as for the incident ray
    assert tree.field[row] @ axis == pytest.approx(r)
    assert tree.ledger.absorbed == pytest.approx(1 - abs(r) ** 2)


def test_a_graded_medium_curves_rays_in_chords(profile):
    n, g, height = 1.6, 0.3, 0.5
    rate = g / math.sqrt(1 - (g * height) ** 2)
    scene = Scene([Block(material=profile(n, g), thickness=math.pi / rate)], depth=1)
    assert loads(dumps(scene)).scene == scene
    tree = closed(trace(scene, Rays.of([(-1, height), (-1, -height)], jones=S), ghosts=False))
    upper, lower = out(tree)
    inside = tree.history(upper)[1:]
    assert len(inside) > 100
    assert tree.start[inside, 1] == pytest.approx(height * np.cos(rate * tree.start[inside, 0]), abs=1e-9)
    assert tree.end[inside[:-1]] == pytest.approx(tree.start[inside[1:]], abs=1e-12)
    assert tree.start[lower] == pytest.approx([math.pi / rate, height, 0])
    assert tree.optical_path[upper] == pytest.approx(
        1 + n * math.pi / g * (1 - (g * height) ** 2 / 2), rel=1e-5
    )
    assert set(tree.event[inside[:-2]]) == {Event.BENT}
    assert set(tree.meetings[inside[:-1]]) == {1}
    assert tree.path.max() == 2
    assert tree.subtree(0).tolist() == (tree.root == 0).tolist()


def test_a_scenes_own_medium_must_be_uniform(profile):
    with pytest.raises(SphlError, match="fill a solid"):
        Scene(medium=profile(1.5, 0.1))


def test_a_crystal_parts_two_rays_and_one_walks_off():
    tree = closed(trace(Block(material=Calcite()), Rays.of((-1, 0), jones=(0.6, 0.8))))
    ordinary, extraordinary = out(tree)
    o, e = Calcite.n_o**2, Calcite.n_e**2
    assert abs(tree.start[[ordinary, extraordinary], 1]) == pytest.approx([0, 10 * (o - e) / (o + e)])
    assert tree.power[[ordinary, extraordinary]] == pytest.approx([0.64, 0.36])
    waves = np.sqrt([o, 2 * o * e / (o + e)])  # the indices of the waves, whose normals stay along x
    assert tree.optical_path[[ordinary, extraordinary]] == pytest.approx(1 + 10 * waves)
    assert tree.path[ordinary] != tree.path[extraordinary]
