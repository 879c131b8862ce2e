"""What must hold for any scene, on seeded random ones."""

from dataclasses import replace

import numpy as np
import pytest
from core.specimens import MATTER, SHEETS, SOLIDS, dressed, escaped, misplaced, scattered_rays, specimen

from sphl_core.elements.blocks import Block
from sphl_core.elements.drawing import outlines
from sphl_core.elements.grating import DiffractionGrating
from sphl_core.elements.ideal import Diffuser, Polarizer, WavePlate
from sphl_core.elements.lens import Lens
from sphl_core.elements.mirror import Mirror
from sphl_core.geometry.axes import Axes
from sphl_core.light.rays import Rays
from sphl_core.tracing.graded import Profile
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tracer import trace
from sphl_core.tracing.tree import Event, Fate

SEEDS = pytest.mark.parametrize("seed", range(12))
TIDY = pytest.mark.parametrize("tidy", [False, True], ids=["random", "whole numbers"])


def heap(rng, kinds, tidy=False):
    """Three elements that mostly overlap."""
    return [specimen(kinds[rng.integers(len(kinds))], rng, tidy) for _ in range(3)]


def assert_sound(elements, rays, medium=1.0):
    tree = trace(Scene(elements, medium=medium, depth=5, min_power=1e-4), rays)
    assert all(np.isfinite(each).all() for each in (tree.start, tree.optical_path))
    assert abs(np.linalg.norm(tree.direction, axis=1) - 1).max() < 1e-11
    assert abs((tree.field * tree.direction).sum(axis=1)).max() < 1e-11
    assert tree.length.min() >= 0

    children = np.bincount(tree.parent + 1, tree.power, len(tree) + 1)[1:]
    lossless = np.isin(tree.event, [Event.SPLIT, Event.TOTAL_REFLECTION])
    assert np.allclose(children[lossless], tree.power[lossless], rtol=1e-11, atol=0)
    ends = tree.ends()
    totals = np.bincount(ends.fate, ends.power, len(Fate))[1:]
    assert totals == pytest.approx([tree.ledger.escaped, tree.ledger.absorbed, tree.ledger.cut], abs=1e-10)
    assert totals.sum() == pytest.approx(rays.power.sum(), abs=1e-10)
    assert not len(misplaced(tree, elements, medium))


@TIDY
@pytest.mark.parametrize("kind", [*SOLIDS, *SHEETS, *[Lens] * 4], ids=lambda kind: kind.__name__)
def test_every_element_keeps_power_and_media_and_has_a_whole_outline(kind, tidy, request):
    rng = np.random.default_rng(list(request.node.name.encode()))
    for _ in range(8):
        element = specimen(kind, rng, tidy)
        assert_sound([element], scattered_rays(rng, 200, tidy))
        assert all(loop.closed == (kind in SOLIDS) for loop in outlines(element))


@TIDY
@SEEDS
def test_overlapping_elements_keep_power_and_media(seed, tidy):
    rng = np.random.default_rng(seed)
    for medium in (1.0, 1.0, 1.33, 2.0):
        assert_sound(heap(rng, 2 * SOLIDS + SHEETS, tidy), scattered_rays(rng, 200, tidy), medium)


@TIDY
@pytest.mark.parametrize("material", MATTER)
def test_every_kind_of_matter_keeps_the_ledger(material, tidy, request):
    rng = np.random.default_rng(list(request.node.name.encode()))
    for turn in range(5):
        kinds = material, material, list(MATTER)[rng.integers(len(MATTER))]
        elements = [
            dressed(each, rng, kind)
            for each, kind in zip(heap(rng, 2 * SOLIDS + SHEETS, tidy), kinds, strict=True)
        ]
        elements.append(dressed(specimen([Mirror, DiffractionGrating][turn % 2], rng, tidy), rng, material))
        rays = scattered_rays(rng, 60, tidy)
        tree = trace(elements, rays, depth=4, min_power=1e-4, ghosts=turn > 0)
        assert all(np.isfinite(each).all() for each in (tree.start, tree.field, tree.optical_path))
        assert abs(np.linalg.norm(tree.direction, axis=1) - 1).max() < 1e-10
        curved = any(isinstance(getattr(each, "material", 1), Profile) for each in elements)
        assert curved or abs((tree.field * tree.direction).sum(axis=1)).max() < 1e-10
        assert tree.length.min() >= 0
        assert not tree.over_budget
        children = np.bincount(tree.parent + 1, tree.power, len(tree) + 1)[1:]
        met = tree.event != Event.NONE
        assert not turn or np.allclose((children + tree.absorbed)[met], tree.power[met], rtol=1e-9, atol=0)
        ledger = tree.ledger
        assert ledger.escaped + ledger.absorbed + ledger.cut == pytest.approx(rays.power.sum(), abs=1e-9)


@SEEDS
def test_clear_crystals_and_coatings_absorb_nothing(seed):
    rng = np.random.default_rng(seed)
    blocks = [replace(specimen(Block, rng), opaque=False) for _ in range(3)]
    blocks = [
        replace(each, material=MATTER["crystal"](rng), coating=[(2.2, 70), (1.1, 300)][:count])
        for count, each in enumerate(blocks)
    ]
    assert trace(blocks, scattered_rays(rng, 60), depth=3).ledger.absorbed < 1e-9


@SEEDS
def test_paths_reverse(seed):
    rng = np.random.default_rng(seed)
    scene = Scene(heap(rng, [*SOLIDS, Mirror]), depth=6, min_power=0)
    forward = trace(scene, scattered_rays(rng, 300), ghosts=False)
    last = np.flatnonzero((forward.fate == Fate.ESCAPED) & (forward.meetings > 0))[-20:]
    assert len(last)
    for row in last:
        rows, out = forward.history(row), forward.direction[row]
        back = trace(scene, Rays.of(forward.start[row] + out, -out, jones=(1, 1)), ghosts=False)
        assert np.allclose(back.start[1 : len(rows)], forward.start[rows[:0:-1]], rtol=0, atol=1e-7)
        assert back.index[: len(rows)].tolist() == forward.index[rows[::-1]].tolist()


@SEEDS
def test_light_passes_a_lens_equally_well_both_ways(seed):
    rng = np.random.default_rng(seed)
    lens = specimen(Lens, rng)
    origin = rng.normal(0, 20, (600, 3))
    aims = rng.normal(lens.frame.point(lens.thickness / 2), 1, (600, 3))
    rays = Rays.of(origin, aims - origin, jones=rng.normal(size=(600, 2, 2)) @ [1, 1j])
    rays = rays[~lens.body.contains(rays.origin)]
    forward = trace(lens, rays, depth=1)
    out = escaped(forward, 2)
    out = out[forward.reflections[out] == 0]
    direction, field = forward.direction[out], forward.field[out]
    back = trace(
        lens, Rays.of(forward.start[out] + 1e-5 * direction, -direction, field=field.conj()), depth=1
    )
    home = (back.meetings == 2) & (back.reflections == 0)
    overlap = (back.field[home] * rays.field[forward.root[out]]).sum(axis=1)
    assert len(out)
    assert overlap == pytest.approx(np.sqrt(forward.power[out]), abs=1e-7)


@SEEDS
def test_nothing_changes_when_the_scene_is_turned_and_moved(seed):
    rng = np.random.default_rng(seed)
    elements = heap(rng, [*SOLIDS, Mirror, Polarizer, WavePlate, Diffuser])
    rays = scattered_rays(rng, 200)
    motion = Axes.at(tuple(rng.normal(0, 300, 3)), tuple(rng.normal(size=3)), rng.uniform(0, 360))
    turn = np.array(motion[1:])

    def moved(element):
        place = {"position": motion.point(*element.position), "axis": motion.vector(*element.axis)}
        if hasattr(element, "roll"):
            level, up = Axes.at(*place.values()), motion.vector(*element.frame.y)
            place["roll"] = np.degrees(np.arctan2(np.dot(up, level.z), np.dot(up, level.y)))
        return replace(element, **place)

    carried = Rays.of(rays.origin @ turn + motion.origin, rays.direction @ turn, field=rays.field @ turn)
    here, there = trace(elements, rays, depth=3), trace([*map(moved, elements)], carried, depth=3)
    assert there.parent.tolist() == here.parent.tolist()
    assert np.allclose(there.start, here.start @ turn + motion.origin, rtol=0, atol=1e-7)
    assert np.allclose(there.field, here.field @ turn, rtol=0, atol=1e-7)
    assert np.allclose(there.optical_path, here.optical_path, rtol=0, atol=1e-7)


@SEEDS
def test_a_ray_fired_again_from_its_own_hit_point_goes_the_same_way(seed):
    rng = np.random.default_rng(seed)
    elements = heap(rng, 2 * SOLIDS + SHEETS)
    tree = trace(elements, scattered_rays(rng, 300), depth=3)
    rows = np.flatnonzero(tree.meetings > 0)
    again = trace(elements, Rays.of(tree.start[rows], tree.direction[rows], jones=(1, 0)), depth=0)
    first = slice(len(rows))
    assert len(rows)
    assert again.index[first].tolist() == tree.index[rows].tolist()
    assert again.face[first].tolist() == tree.face[rows].tolist()
    assert np.allclose(again.length[first], tree.length[rows], rtol=0, atol=1e-8)


@SEEDS
def test_unpolarized_light_is_the_mean_of_any_two_crossed_states(seed):
    rng = np.random.default_rng(seed)
    elements, lines = heap(rng, SOLIDS + SHEETS), scattered_rays(rng, 100)

    def escaping(jones):
        tree = trace(elements, Rays.of(lines.origin, lines.direction, jones=jones), depth=4, min_power=0)
        return np.bincount(tree.number, tree.power * (tree.fate == Fate.ESCAPED), 100)

    assert escaping(None) == pytest.approx((escaping((1, 1j)) + escaping((1, -1j))) / 2, abs=1e-11)
