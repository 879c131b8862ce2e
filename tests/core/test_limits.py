"""Large and runaway traces, batches of rays, and the views of a tree."""

import tracemalloc
from dataclasses import astuple, dataclass

import numpy as np
import pytest

from sphl_core.elements.blocks import Block
from sphl_core.elements.lens import CylinderRim, Lens
from sphl_core.elements.mirror import BeamSplitter, Mirror
from sphl_core.errors import SphlError
from sphl_core.light.polarization import CIRCULAR
from sphl_core.light.rays import Rays
from sphl_core.sampling import gaussian, spread, uniform
from sphl_core.tracing.scene import MAX_DEPTH, Scene
from sphl_core.tracing.tracer import trace, trace_in_pieces
from sphl_core.tracing.tree import Fate, Ledger

LENS = Lens(r1=50, r2=-50, thickness=10, material=1.5, rim=CylinderRim(12.5))
TRAP = Scene(
    [Mirror(position=(-30, 0)), BeamSplitter(), Mirror(position=(9, 0))], depth=MAX_DEPTH, min_power=0
)


def beam(count, **values):
    return Rays.of(np.c_[np.full(count, -20), np.linspace(-12, 12, count)], **values)


@pytest.mark.parametrize("ghosts", [True, False])
@pytest.mark.parametrize("count", [1, 30_000])
def test_trapped_light_stops_at_the_budget_and_is_booked_as_cut(count, ghosts):
    tree = trace(TRAP, beam(count, jones=(1, 0)), budget=200_000, ghosts=ghosts)
    assert 190_000 < len(tree) <= 200_000
    assert astuple(tree.ledger) == pytest.approx((count, 0, 0, count))


def test_the_budget_cuts_the_faintest_rays():
    tree = trace(LENS, beam(3, jones=(1, 0), power=[1, 5, 2]), budget=5)
    assert tree.fate[:3].tolist() == [Fate.CUT, Fate.CONTINUED, Fate.CUT]


def row_of_lenses(count):
    glass = {"r1": 200, "r2": -200, "thickness": 4, "material": 1.5, "rim": CylinderRim(12.5)}
    return [Lens(position=(20 * place, 0), **glass) for place in range(count)]


def direct(tree):
    return tree.power[(tree.fate == Fate.ESCAPED) & (tree.reflections == 0)].sum()


def near_the_axis(count, power=1):
    return Rays.of(np.c_[np.full(count, -20), np.linspace(-0.1, 0.1, count)], power=power / count)


@pytest.mark.parametrize("count", [20, 2000])
def test_more_rays_do_not_lose_the_main_beam(count):
    tree = trace(row_of_lenses(6), near_the_axis(count), budget=110_000)
    assert direct(tree) == pytest.approx(0.96**12)
    assert len(tree) <= 110_000
    assert 0 < tree.over_budget < 1 - 0.96**12
    assert sum(astuple(tree.ledger)[1:]) == pytest.approx(1) == tree.ends().power.sum()
    assert (tree.parent < np.arange(len(tree))).all()


def test_the_ghosts_of_a_bright_source_do_not_crowd_out_a_faint_one():
    rays = Rays.join([near_the_axis(5, power=1e6), near_the_axis(50)])
    tree = trace(row_of_lenses(6), rays, budget=3000)
    through = (tree.fate == Fate.ESCAPED) & (tree.reflections == 0) & (tree.source == 1)
    assert tree.power[through].sum() == pytest.approx(0.96**12)


def test_pieces_shrink_until_the_main_beam_fits():
    pieces = trace_in_pieces(row_of_lenses(6), near_the_axis(500), budget=10_000)
    assert sum(map(direct, pieces)) == pytest.approx(0.96**12)


def test_only_the_budget_counts_as_over_budget():
    assert trace(LENS, beam(3), depth=1, min_power=0.1).over_budget == 0
    assert trace(LENS, beam(3), budget=6).over_budget == pytest.approx(3)


def test_the_power_floor_cuts_what_is_weaker():
    tree = trace(Block(material=1.5), Rays.of((-1, 0), jones=(1, 0)), min_power=0.01)
    assert tree.ledger.cut == pytest.approx(0.96 * 0.04**2)


def test_a_million_rays_fit_in_a_gigabyte_and_report_progress():
    reports = []
    tracemalloc.start()
    tree = trace(LENS, beam(1_000_000, jones=CIRCULAR), progress=lambda *report: reports.append(report))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1e9
    assert sum(astuple(tree.ledger)[1:]) == pytest.approx(1e6)
    assert len(reports) > 10
    assert reports == sorted(set(reports))
    assert reports[-1] == (1_000_000, 1_000_000)


def test_batches_and_pieces_change_nothing():
    rays = beam(12_001, wavelength=np.linspace(400, 700, 12_001))
    lens = Lens(r1=-50, r2=50, thickness=3, rim=CylinderRim(11))
    whole = trace(lens, rays, depth=2)
    pieces = list(trace_in_pieces(lens, rays, depth=2, size=999))
    assert all(len(piece.rays) % 2 == 0 for piece in pieces)
    assert astuple(sum((piece.ledger for piece in pieces), Ledger())) == pytest.approx(astuple(whole.ledger))
    paths = sum(np.bincount(piece.number, piece.optical_path, 12_001) for piece in pieces)
    assert np.allclose(paths, np.bincount(whole.number, whole.optical_path), rtol=1e-12)
    born = whole.parent >= 0
    assert np.allclose(whole.start[born], whole.end[whole.parent[born]], rtol=0, atol=1e-12)


def test_no_rays_no_power_and_no_elements():
    assert len(trace(Scene([LENS])).ends().row) == 0
    assert len(trace([LENS, Mirror(), Block()], beam(3, power=0))) == 0
    assert trace([], beam(3)).ledger.escaped == pytest.approx(3)


def test_views_of_a_tree():
    tree = trace(Block(material=1.5), Rays.of([(-1, 0), (-1, 3)]), depth=2, min_power=0)
    assert len(tree) == 4 * 7
    assert np.bincount(tree.path).tolist() == [4] * 7
    assert np.unique(np.bincount(tree.twin)).tolist() == [0, 2]
    assert tree.subtree(1).tolist() == (tree.root == 1).tolist()
    assert tree.reflected[tree.history(len(tree) - 1)].tolist() == [False, False, True, True]
    assert tree.end_path[-1] == pytest.approx(1 + 3 * 15)


def test_sources_interfere_only_if_they_state_one_id():
    @dataclass
    class Lamp:
        coherence: int | None

        def rays(self):
            return Rays.of((0, 0), coherence=1 if self.coherence is None else self.coherence)

    ids = Scene(sources=[Lamp(each) for each in (None, 1, 2, 1, None, 0)]).rays().coherence
    assert ids[::2].tolist() == (-ids[1::2]).tolist() == [3, 1, 2, 1, 4, 0]


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"direction": (0, 0, 0)}, "must point somewhere"),
        ({"field": (1, 0, 0)}, "across the ray"),
        ({"field": (0, 1, 0), "jones": (1, 0)}, "not both"),
        ({"wavelength": [500, 600, 700], "power": [1, 2]}, "once for each ray"),
        ({"wavelength": np.nan}, "finite numbers"),
        ({"power": -1}, "cannot be negative"),
    ],
)
def test_impossible_rays_are_refused(values, message):
    with pytest.raises(SphlError, match=message):
        Rays.of((0, 0, 0), **values)


@pytest.mark.parametrize(
    "values", [{"depth": MAX_DEPTH + 1}, {"depth": 1.5}, {"elements": [LENS] * 501}, {"elements": ["lens"]}]
)
def test_scenes_past_the_limits_are_refused(values):
    with pytest.raises(SphlError):
        Scene(**values)


def test_samples_are_repeatable_and_rightly_distributed():
    assert uniform(9, 2, seed=3).tolist() == uniform(99, 2, seed=3)[:, :9].tolist() != uniform(9, 2).tolist()
    assert np.cov(gaussian(*uniform(100_000, 2))) == pytest.approx(np.eye(2), abs=0.015)
    assert np.histogram2d(*spread(10_000, 2), bins=5)[0] == pytest.approx(400, abs=10)
