"""The figures of polarized light, and the numbers that their chapter states."""

import json
import math
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import tmm
from drawing import frame_of, readouts

from sphl_app.engine.catalog import find_figure
from sphl_app.kit.definition import Quality
from sphl_app.kit.handles import Gesture
from sphl_app.kit.marks import Curve, Handle, Image, Points
from sphl_core.analysis.planes import crossings
from sphl_core.tracing.tracer import trace

REFERENCE = Path(__file__).parents[2] / "reference"
BOUNDARIES = json.loads((REFERENCE / "fresnel.json").read_text())["cases"]
RHOMBS = [
    c for c in json.loads((REFERENCE / "textbook.json").read_text())["cases"] if c["kind"] == "fresnel_rhomb"
]


def cos(degrees):
    return math.cos(math.radians(degrees))


def action(frame, label):
    return next(each.values for each in frame.actions if each.label == label)


@pytest.mark.parametrize(
    ("balance", "delay", "ratio", "tilt"),
    [
        (0, 90, 0, 0),
        (30, 0, 0, 30),
        (45, 180, 0, 135),
        (45, 45, math.tan(math.pi / 8), 45),
        (45, -90, 1, None),
        (30, 90, math.tan(math.pi / 6), 0),
    ],
)
def test_the_ellipse_of_two_waves(balance, delay, ratio, tilt):
    found = readouts("polarized-wave", balance=balance, delay=delay)
    assert (found["axis_ratio"], found["tilt"]) == pytest.approx((ratio, tilt))


@pytest.mark.parametrize(("delay", "way", "sign"), [(90, "counterclockwise", 1), (-90, "clockwise", -1)])
def test_the_arrow_turns_the_way_that_is_named(delay, way, sign):
    view = frame_of("polarized-wave", delay=delay, parts=False).views["tip"]
    tip = np.ravel([mark for mark in view.marks if getattr(mark, "swings", ())][-1].swings[0].amplitude)[2:]
    (x0, y0), (x1, y1) = tip.real, (tip * np.exp(-0.1j)).real
    assert np.sign(x0 * y1 - x1 * y0) == sign
    assert view.subtitle == f"circular, {way}"


@pytest.mark.parametrize(
    ("controls", "shares"),
    [
        ({"between": "nothing", "last": 0}, [0.5, 0.5]),
        ({"between": "nothing", "last": 45}, [0.5, 0.25]),
        ({"between": "nothing", "last": 60}, [0.5, 0.125]),
        ({"between": "nothing"}, [0.5, 0]),
        ({}, [0.5, 0.25, 0.125]),
        ({"middle": 0}, [0.5, 0.5, 0]),
        ({"middle": 90}, [0.5, 0, 0]),
        ({"middle": 90, "last": 45}, [0.5, 0, 0]),
        ({"first": 10, "middle": 33, "last": 101}, [0.5, cos(23) ** 2 / 2, (cos(23) * cos(68)) ** 2 / 2]),
        ({"between": "quarter-wave", "last": 17}, [0.5, 0.5, 0.25]),
        ({"between": "quarter-wave", "middle": 0}, [0.5, 0.5, 0]),
        ({"between": "half-wave"}, [0.5, 0.5, 0.5]),
        ({"between": "half-wave", "first": 5, "middle": 25, "last": 70}, [0.5, 0.5, cos(25) ** 2 / 2]),
    ],
)
def test_sheets(controls, shares):
    passed, found = frame_of("malus", **controls).readouts
    assert found.value == pytest.approx(shares, abs=1e-14)
    assert (passed.value, passed.theory) == pytest.approx((shares[-1], shares[-1]), abs=1e-14)


def test_the_boundary_matches_the_reference():
    for case in BOUNDARIES:
        found = readouts("fresnel", **{key: case[key] for key in ("n1", "n2", "angle")})
        for part in "sp":
            for name in (f"R_{part}", f"T_{part}"):
                assert found[name] == pytest.approx(case[name], abs=1e-9), case
            if case[f"R_{part}"] > 1e-20:
                turn = np.exp(1j * np.radians(found[f"phase_{part}"]))
                assert turn * found[f"R_{part}"] ** 0.5 == pytest.approx(
                    complex(*case[f"r_{part}"]), abs=1e-9
                )


def test_the_plotted_curves_match_tmm():
    curves = {
        m.name: m.points
        for m in frame_of("fresnel", n1=1.7, n2=1.2).views["power"].marks
        if isinstance(m, Curve)
    }
    for part in "sp":
        angles, found = curves[f"{part} reflected"][:-1].T
        wanted = [
            100 * tmm.coh_tmm(part, [1.7, 1.2], [np.inf] * 2, np.radians(at), 500)["R"] for at in angles
        ]
        assert found == pytest.approx(wanted, abs=1e-6)


@pytest.mark.parametrize(("n1", "n2"), [(1, 1.5), (1.5, 1), (2.31, 1.07), (1.0001, 1), (4, 1)])
def test_the_buttons(n1, n2):
    frame = frame_of("fresnel", n1=n1, n2=n2, angle=10)
    found = readouts("fresnel", n1=n1, n2=n2, **action(frame, "Brewster’s angle"))
    assert (found["R_p"], found["phase_p"], found["degree_of_polarization"]) == (0, None, 1)
    assert found["refraction_angle"] + found["brewster_angle"] == pytest.approx(90)
    if n1 > n2:
        critical = action(frame, "Critical angle")["angle"]
        assert critical == pytest.approx(math.degrees(math.asin(n2 / n1)), abs=1e-9)
        assert readouts("fresnel", n1=n1, n2=n2, angle=critical)["T_p"] == 0


def test_the_ends_of_the_boundary():
    assert [readouts("fresnel", angle=90)[name] for name in ("R_s", "T_s")] == pytest.approx([1, 0])
    for angle in (0, 50, 90):
        same = readouts("fresnel", n1=1.3, n2=1.3, angle=angle)
        assert (same["R_s"], same["phase_s"], same["brewster_angle"], same["T_p"]) == pytest.approx(
            (0, None, None, 1)
        )


@pytest.mark.parametrize(("n1", "n2", "angle"), [(1, 1.5, 30), (1.5, 1, 41), (1, 4, 89)])
def test_the_traced_waves_are_as_high_as_tmm_has_them(n1, n2, angle):
    marks = frame_of("fresnel", n1=n1, n2=n2, angle=angle).views["scene"].marks
    heights = {
        "s": [each.size for each in marks if isinstance(each, Points)],
        "p": [
            np.linalg.norm(each.swings[0].amplitude[0])
            for each in marks
            if isinstance(each, Curve) and each.swings
        ],
    }
    for part, (incident, *outgoing) in heights.items():
        wanted = tmm.coh_tmm(part, [n1, n2], [np.inf] * 2, np.radians(angle), 500)
        assert np.divide(outgoing, incident) == pytest.approx([abs(wanted["r"]), abs(wanted["t"])])


def test_no_phase_is_plotted_where_nothing_is_reflected():
    assert not any(isinstance(each, Curve) for each in frame_of("fresnel", n2=1).views["phase"].marks)


def test_the_boundary_on_the_bench_reflects_as_much():
    frame = frame_of("fresnel", n1=1.2, n2=1.9, angle=35, light="p")
    scene = frame.scene()
    tree = trace(scene, scene.sources[0].rays())
    wanted = tmm.coh_tmm("p", [1.2, 1.9], [np.inf] * 2, np.radians(35), 500)["R"]
    assert tree.power[tree.reflected].sum() == pytest.approx(wanted)


@pytest.mark.parametrize(
    ("controls", "stated"),
    [
        ({"angle": 0}, {"R_s": "0.04", "R_p": "0.04", "phase_s": "180", "phase_p": "0"}),
        ({}, {"brewster_angle": "56.3", "R_s": "0.148", "R": "0.074", "refraction_angle": "33.7"}),
        ({"angle": 85}, {"R": "0.61"}),
        ({"n2": "water", "angle": 53.13}, {"brewster_angle": "53.1", "R_p": "0.0000"}),
        ({"n2": "water", "angle": 80}, {"R_p": "0.24"}),
        ({"n2": "diamond"}, {"brewster_angle": "67.5"}),
        (
            {"n1": 1.5, "n2": 1, "angle": 60},
            {"brewster_angle": "33.7", "critical_angle": "41.8", "phase_s": "-96", "phase_p": "-136"},
        ),
    ],
)
def test_the_chapters_boundaries(controls, stated):
    found = readouts("fresnel", **controls)
    assert {key: f"{found[key]:.{len(text.partition('.')[2])}f}" for key, text in stated.items()} == stated


@pytest.mark.parametrize("case", RHOMBS)
def test_the_rhomb_makes_circular_light(case):
    cuts = [each.values["angle"] for each in frame_of("fresnel-rhomb", index=case["n"]).actions]
    assert cuts == pytest.approx(case["angles"])
    window = 1 - ((case["n"] - 1) / (case["n"] + 1)) ** 2
    for angle in case["angles"]:
        found = readouts("fresnel-rhomb", index=case["n"], angle=angle)
        assert found == pytest.approx({"retardance": 45, "axis_ratio": 1, "transmitted": window**2})


@pytest.mark.parametrize("index", [1.05, 1.33, 2, 4])
@pytest.mark.parametrize("angle", [15, 22, 30, 44, 45, 60, 75, 85])
def test_any_rhomb_matches_tmm(index, angle):
    s, p = (tmm.coh_tmm(part, [index, 1], [np.inf] * 2, np.radians(angle), 500)["r"] for part in "sp")
    window = 1 - ((index - 1) / (index + 1)) ** 2
    found = readouts("fresnel-rhomb", index=index, angle=angle, polarization_angle=0)
    assert found["retardance"] == pytest.approx(abs(np.angle(s / p, deg=True)), abs=1e-5)
    assert found["transmitted"] == pytest.approx(window**2 * abs(p) ** 4, rel=1e-6)
    assert found["axis_ratio"] == 0


def test_rhombs_that_fail():
    assert readouts("fresnel-rhomb", index=1)["retardance"] is None
    assert frame_of("fresnel-rhomb", index=1.49).actions == []
    assert len(frame_of("fresnel-rhomb", index=1.5).actions) == 2
    assert readouts("fresnel-rhomb", index=1.333, angle=58.1)["retardance"] == pytest.approx(32.5, abs=0.05)


@pytest.mark.parametrize(("index", "slope"), [(1.52, 34), (1.4, 40), (2.5, 18)])
def test_the_edge_ray_between_crossed_polarizers(index, slope):
    inside = math.atan2(math.sin(math.radians(slope)), index - cos(slope))
    s, p = (tmm.coh_tmm(part, [index, 1], [np.inf] * 2, inside, 500)["T"] for part in "sp")
    flat = 1 - ((index - 1) / (index + 1)) ** 2
    turn, leak, _ = frame_of("crossed-polarizers", index=index, aperture=slope, probe_radius=15).readouts
    assert (turn.value, turn.theory) == pytest.approx((45 - math.degrees(math.atan(s / p)),) * 2)
    assert leak.value == pytest.approx((flat * (p - s) / 2) ** 2)


def test_the_leak_matches_a_trace_through_both_polarizers():
    frame = frame_of("crossed-polarizers", polarizer=20, uncross=3)
    beam = replace(frame.scene().sources[0], count=300, power=1)
    leaked = crossings(trace(frame.scene(), beam.rays(), ghosts=False), 200).power.sum()
    assert frame.readouts[2].value == pytest.approx(2 * leaked, rel=0.01)


@pytest.mark.parametrize("quality", Quality)
def test_the_cross_turns_with_the_polarizers(quality):
    figure = find_figure("crossed-polarizers")
    for polarizer, dark, bright in ((0, 0, 45), (20, 20, 65), (20, 110, 155)):
        marks = figure.frame(figure.defaults | {"polarizer": polarizer}, quality).views["pupil"].marks
        red = next(mark for mark in marks if isinstance(mark, Image)).pixels[..., 0]
        low, high = (
            red[int(len(red) * (0.5 + 0.45 * cos(at))), int(len(red) * (0.5 + 0.45 * cos(at + 90)))]
            for at in (dark, bright)
        )
        assert low < 12
        assert high > 200


def test_the_chapters_cross():
    found = readouts("crossed-polarizers")
    assert (round(found["rotation"]), round(found["leak"], 3)) == (9, 0.006)
    assert readouts("crossed-polarizers", aperture=18)["leak"] < found["leak"] / 10
    for angle in (0, 90):
        assert readouts("crossed-polarizers", probe_angle=angle)["probe_leak"] == 0


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("malus", {"first": 20, "middle": 100, "last": 150}),
        ("polarized-wave", {"balance": 20}),
        ("fresnel", {"angle": 20}),
        ("fresnel-rhomb", {"polarization_angle": 120}),
        ("crossed-polarizers", {"probe_radius": 7, "probe_angle": -100}),
    ],
)
def test_handles_follow_the_pointer(name, wanted):
    figure, moved = find_figure(name), {}
    for view in frame_of(name, **wanted).views.values():
        for handle in (mark for mark in view.marks if isinstance(mark, Handle)):
            moved |= figure.sketch(figure.defaults).moves[handle.name](Gesture(*handle.at))
    assert moved == pytest.approx(wanted, abs=0.005)  # finer than a dragged value's step
