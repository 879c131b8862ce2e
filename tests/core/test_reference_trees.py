"""Whole ray trees and lens rays against independently computed values."""

import json
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

from sphl_core.elements.lens import ConeRim, CylinderRim, Lens
from sphl_core.light.polarization import stokes
from sphl_core.light.rays import Rays
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tracer import trace
from sphl_core.tracing.tree import Event, Fate

EVENTS = {"split": Event.SPLIT, "tir": Event.TOTAL_REFLECTION, "absorbed": Event.ABSORBED}


def cases(name):
    listed = json.loads((Path(__file__).parents[1] / "reference" / f"{name}.json").read_text())["cases"]
    return pytest.mark.parametrize("case", listed, ids=[case["name"] for case in listed])


def near(value):
    return pytest.approx(np.array(value), abs=1e-9)


def lens_of(shape):
    rim = shape["rim"]
    if rim and rim["shape"] == "cone":
        rim = ConeRim(rim["apex_x"], rim["apex_angle"], rim["opaque"])
    elif rim:
        rim = CylinderRim(rim["radius"], rim["opaque"])
    return Lens(r1=shape["R1"], r2=shape["R2"], thickness=shape["thickness"], material=shape["n"], rim=rim)


def tree_of(case):
    ray = case["ray"]
    scene = Scene([lens_of(case["lens"])], medium=case["lens"]["n_outside"], depth=case["depth"], min_power=0)
    return trace(scene, Rays.of(ray["origin"], ray["direction"], field=ray["E"]))


@cases("ray_trees")
def test_ends_of_the_tree(case):
    ends = tree_of(case).ends()
    want = {
        (Fate.ABSORBED if node["event"] == "absorbed" else Fate.ESCAPED, k + 1): node
        for k, node in enumerate(case["nodes"])
        if node["direction"]
    } or {(Fate.ESCAPED, 0): {"power": 1}}
    if case["remainder"]:
        want[Fate.CUT, case["depth"] + 1] = case["remainder"]
    got = list(zip(ends.fate.tolist(), ends.meetings.tolist(), strict=True))
    assert sorted(got) == sorted(want)
    for row, key in enumerate(got):
        node = want[key]
        for name in node.keys() & {"point", "direction", "power", "optical_path"}:
            assert getattr(ends, name)[row] == near(node[name])
        if "field" in node:
            assert ends.field[row] == near(np.array(node["field"]) @ [1, 1j])
            power, _, _, circular = stokes(ends.direction[row], ends.field[row])
            assert abs(circular) / power == near(node["ellipticity"])


@cases("ray_trees")
def test_nodes_and_ledger(case):
    tree = tree_of(case)
    rows = np.flatnonzero(tree.event != Event.NONE)
    got = [(tree.surfaces[tree.face[row]].name, tree.event[row]) for row in rows]
    assert got == [(node["surface"], EVENTS[node["event"]]) for node in case["nodes"]]
    assert tree.end[rows].ravel() == near(np.ravel([node["point"] for node in case["nodes"]]))
    assert tree.ledger.cut == near(case["remainder"]["power"] if case["remainder"] else 0)
    assert tree.ledger.escaped + tree.ledger.absorbed + tree.ledger.cut == pytest.approx(1, abs=1e-14)


@cases("ray_trees")
def test_edge_circles(case):
    lens, rim = lens_of(case["lens"]), case["lens"]["rim"]
    want = [[edge["x"], edge["radius"]] for edge in rim["edges"]] if rim else [[lens.r1, lens.r1]] * 2
    assert np.array(lens.edges) == near(want)


@cases("lens_rays")
@pytest.mark.parametrize("ghosts", [True, False])
def test_rays_through_lenses(case, ghosts):
    rim = None if case["name"] == "ball" else CylinderRim(case["semi_diameter"])
    lenses = [
        Lens(
            position=(a["x"], 0),
            r1=a["R"],
            r2=b["R"],
            thickness=b["x"] - a["x"],
            material=a["n_after"],
            rim=rim,
        )
        for a, b in pairwise(case["surfaces"])
    ]
    given = {key: [ray[key] for ray in case["rays"]] for key in case["rays"][0]}
    rays = Rays.of(given["origin"], given["direction"], jones=(1, 0))
    tree = trace(Scene(lenses, medium=case["n_outside"]), rays, depth=len(lenses), ghosts=ghosts)
    out = (tree.fate == Fate.ESCAPED) & (tree.reflections == 0)
    assert tree.start[out] == near(given["exit_point"])
    assert tree.direction[out] == near(given["exit_direction"])
    assert tree.optical_path[out] == near(given["optical_path"])
