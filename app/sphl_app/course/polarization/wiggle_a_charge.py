"""The field lines of a moving charge, which carry each change of its motion outward as a kink."""

import math

import numpy as np

from sphl_app.course.polarization._paths import KICK, LOOP, MEMORY, STEP, dragged, kicked, shaken, steered
from sphl_app.kit.controls import Controls, choice, count, numbers, slider, toggle
from sphl_app.kit.definition import Figure, Gesture, Layout, Quality
from sphl_app.kit.frame import Frame, Readout
from sphl_app.kit.marks import Curve, Handle, Label, Lines, Mark, Points
from sphl_app.kit.quantities import quantity, round_up
from sphl_app.kit.views import Axis, Plot, Stage
from sphl_core.analysis.charge import LIGHT_SPEED, Motion
from sphl_core.arrays import Bools, Complexes, Floats

WIDE, TALL = 1250, 850  # mm from the middle to the edges
TOUCHING = 50  # mm; this near to the charge, the probe reads nothing
ARROW = 9  # mm for each V/m


class Settings(Controls):
    motion = choice(
        "Motion",
        "kick",
        {"kick": "Kick", "shake": "Shake", "circle": "Circle", "drag": "Drag"},
        presets={"kick": {"speed": 0.3}, "shake": {"speed": 0.15}, "circle": {"speed": 0.15}},
    )
    time = slider("Time", 2.7, 0, LOOP, "ns", rate=2)
    speed = slider(
        "Top speed", 0.3, 0.02, 0.8, "c", color="red", when={"motion": ("kick", "shake", "circle")}
    )
    shakes = count("Cycles in 12 ns", 6, 2, 10, color="red", when={"motion": ("shake", "circle")})
    lines = count("Field lines", 24, 4, 48, color="blue", more=True)
    probe = toggle("Show the probe", True, color="green", more=True)
    probe_x = slider("Probe, across", 900, -WIDE, WIDE, "mm", color="green", more=True)
    probe_y = slider("Probe, up", -200, -TALL, TALL, "mm", color="green", more=True)
    path = numbers("Dragged path", 3, 900)


def _motion(controls: Settings) -> Motion:
    if controls.motion == "drag":
        return dragged(controls.path)
    if controls.motion == "kick":
        return kicked(controls.speed)
    return shaken(controls.speed, controls.shakes, circle=controls.motion == "circle")


def _xy(points: Complexes) -> Floats:
    return np.stack([points.real, points.imag], -1).reshape(-1, 2)


def _pieces(lines: Complexes, chosen: Bools) -> tuple[Floats, list[int]]:
    """The runs of chosen points along each line, and where each run starts."""
    row, place = np.nonzero(chosen)
    return _xy(lines[chosen]), (np.flatnonzero(np.diff(row * (lines.shape[1] + 1) + place) > 1) + 1).tolist()


def _field_lines(motion: Motion, now: float, number: int, step: float) -> list[Mark]:
    """Amber where they left the charge while it was being pushed. Elsewhere they are straight."""
    # Sampled at fixed moments of the past, a kink keeps its shape as it travels.
    ages = np.append(0, now % step + step * np.arange(int(MEMORY / step)))
    lines = motion.field_lines(now, ages, number)
    force = np.interp(now - ages, motion.time, abs(motion.acceleration)) > 1e-6
    pushed = np.convolve(force, (1, 1, 1), "same") > 1
    near = (abs(lines.real) < 1.9 * WIDE) & (abs(lines.imag) < 1.7 * TALL)
    kinks, breaks = _pieces(lines, near & pushed)
    coasting = ~(pushed[:-1] & pushed[1:])
    ends = np.flatnonzero(np.diff(coasting, prepend=False, append=False))
    return [
        Lines(_xy(lines[:, ends]).reshape(-1, 4), "blue", 1.25, 0.75),
        Curve(kinks, "amber", 1.75, breaks=breaks),
    ]


def _shell(motion: Motion, now: float) -> list[Mark]:
    """The two spheres of light that left the charge as the kick began and ended."""
    ring, marks = np.exp(2j * np.pi * np.linspace(0, 1, 97)), list[Mark]()
    for moment, words, way in zip(KICK, ("No news yet", "Has the news"), (1, -1), strict=True):
        center, radius = np.interp(moment, motion.time, motion.place), LIGHT_SPEED * (now - moment)
        if radius > 0:
            marks.append(Curve(_xy(center + radius * ring), "muted", 1, 0.5, dashed=True))
        if radius > 400:
            at = center + radius * np.exp(1j * math.radians(172.5))
            marks.append(
                Label((at.real, at.imag), words, "ink", "right" if way > 0 else "left", (-9 * way, 0))
            )
    return marks


def draw(controls: Settings, quality: Quality) -> Frame:
    motion, now, probe = _motion(controls), controls.time, complex(controls.probe_x, controls.probe_y)
    charge, signal = complex(np.interp(now, motion.time, motion.place)), motion.signal(probe, TOUCHING)
    field, clock = signal.bound + signal.radiated, np.linspace(0, LOOP, 301)
    parts = np.interp(clock, signal.arrival, field * signal.sight.conj())
    sent, reading, source, total = (
        np.interp(now, signal.arrival, each)
        for each in (motion.time, field * signal.sight.conj(), motion.place, field)
    )
    apart = abs(probe - source) >= TOUCHING

    marks = _field_lines(motion, now, controls.lines, STEP if quality is Quality.FINE else 2 * STEP)
    if controls.motion == "kick":
        marks += _shell(motion, now)
    if controls.probe:
        tip = probe + ARROW * total * min(1, 60 / abs(total)) * apart
        marks += [
            Lines([(source.real, source.imag, probe.real, probe.imag)], "green", 1.25, 0.8, dashed=True),
            Points([(source.real, source.imag)], "green", 8, shape="ring"),
            Lines([(probe.real, probe.imag, tip.real, tip.imag)], "green", 3, arrow=True),
            Label((probe.real, probe.imag), "Probe", "green", offset=(0, 22)),
            Handle("probe", (probe.real, probe.imag), "The probe", "green"),
        ]
    marks += [
        Label(
            (charge.real, charge.imag),
            "Drag me" if controls.motion == "drag" else "Charge",
            "red",
            "left",
            (17, 0),
        ),
        Handle("charge", (charge.real, charge.imag), "The charge", "red"),
    ]

    limit = 75 if controls.motion == "drag" else round_up(max(abs(parts).max(), 50))
    record: list[Mark] = [
        Curve(np.stack([clock, parts.real], 1), "blue", 1.5, dashed=True, name="along the line of sight"),
        Curve(np.stack([clock, parts.imag], 1), "amber", name="across it"),
        Lines([(now, -limit, now, limit)], "green", 1.25),
    ]
    along, across = (float(each) if apart else None for each in (reading.real, round(reading.imag, 9) + 0.0))
    delay = float(now - sent)
    story = {
        "kick": "A kicked charge sends out one shell of kinks in its field lines",
        "shake": "A charge shaken up and down sends waves along its field lines, strongest sideways",
        "circle": "A circling charge sends out a spiral of bends in its field lines",
        "drag": "Each change in the dragged charge’s motion sends kinks along its field lines",
    }[controls.motion]
    return Frame(
        {
            "scene": Stage(marks, (-WIDE, WIDE, -TALL, TALL)),
            "probe": Plot(
                record, Axis("time", 0, LOOP, "ns"), Axis("field", -limit, limit, "V/m"), "At the probe"
            ),
        },
        [
            Readout("delay", delay, "The probe’s news is", "ns old", color="green"),
            Readout("along", along, "Field along the line of sight", "V/m", color="blue"),
            Readout("across", across, "Across it", "V/m", color="amber"),
        ],
        f"{story}. The probe feels what the charge did {quantity(delay, 'ns')} ago.",
        "A charge of 1 nC, slowed 500 million times." + " The probe touches the charge." * (not apart),
        idle=("time",) if controls.motion == "drag" and not controls.path else (),
    )


def _drag(controls: Settings, to: Gesture) -> dict[str, object]:
    target = complex(np.clip(to.x, -WIDE, WIDE), np.clip(to.y, -TALL, TALL))
    path = controls.path
    if controls.motion != "drag":
        motion = _motion(controls)
        here = complex(np.interp(controls.time, motion.time, motion.place))
        path = (controls.time, here.real, here.imag)
    path, now = steered(path, controls.time, target)
    # A clock that is set loses the time that the reply takes, so it is left alone where it can be.
    return {"motion": "drag", "path": path} | ({} if now == controls.time else {"time": now})


FIGURE = Figure(
    "wiggle-a-charge",
    "Light is a kink in the field",
    "Kick, shake or drag the charge, and watch the news travel out along its field lines.",
    Settings,
    draw,
    Layout(("scene probe",), (2, 1), aspect=2.2),
    {"charge": _drag, "probe": lambda _, to: {"probe_x": to.x, "probe_y": to.y}},
)
