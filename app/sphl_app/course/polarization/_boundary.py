"""The picture of one boundary: three beams, their s and p fields, and the charges that radiate.

The boundary is the plane y = 0, light comes from the upper left, and each ray is 1 long.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sphl_app.kit.marks import Curve, Glow, Label, Lines, Mark, Points, Swing
from sphl_app.kit.quantities import quantity
from sphl_app.kit.space import Camera, electric_vectors, wave_along
from sphl_core.arrays import Floats
from sphl_core.light.fresnel import Fresnel, fresnel
from sphl_core.sampling import midpoints

COLORS = {"s": "pink", "p": "blue"}
WAVELENGTH = 0.62  # as drawn, in vacuum
WIDTH = 0.26  # of the incident beam
ACROSS = np.array([0.0, 0.0, 1.0])  # the direction of s
NOTHING = 1e-24  # a share of the power that is only rounding


class Leg(NamedTuple):
    """One of the three rays. Amplitudes and powers are by polarization, and 1 for the incident ray."""

    name: str
    start: Floats
    direction: Floats
    wavelength: float  # as drawn
    amplitude: dict[str, complex]
    power: dict[str, float]


@dataclass(frozen=True)
class Boundary:
    n1: float
    n2: float
    angle: float

    @cached_property
    def result(self) -> Fresnel:
        return fresnel(self.n1, self.n2, self.angle)

    @cached_property
    def refraction(self) -> float | None:
        return None if self.result.total else float(self.result.refraction_angle)

    def power(self, name: str) -> float:
        """R_s, R_p, T_s or T_p."""
        share = float(getattr(self.result, name))
        return share if share > NOTHING and (self.angle < 90 or share > 0.5) else 0.0

    @cached_property
    def legs(self) -> list[Leg]:
        def leg(name: str, degrees: float, index: float, letter: str) -> Leg:
            amplitude = {part: complex(getattr(self.result, f"{letter}_{part}")) for part in COLORS}
            power = {part: self.power(f"{letter.upper()}_{part}") for part in COLORS}
            return Leg(name, np.zeros(3), heading(degrees), WAVELENGTH / index, amplitude, power)

        down = heading(180 - self.angle)
        legs = [Leg("Incident", -down, down, WAVELENGTH / self.n1, {"s": 1, "p": 1}, {"s": 1, "p": 1})]
        legs.append(leg("Reflected", self.angle, self.n1, "r"))
        return (
            legs
            if self.refraction is None
            else [*legs, leg("Refracted", 180 - self.refraction, self.n2, "t")]
        )

    @property
    def height(self) -> float:
        """Of the incident wave as drawn. It leaves room for t_p, which reaches 2·n₁/n₂."""
        return 0.14 * min(1, 1.1 * self.n2 / self.n1)


def heading(degrees: float) -> Floats:
    """Clockwise from straight up."""
    return np.array([math.sin(math.radians(degrees)), math.cos(math.radians(degrees)), 0])


def beams(camera: Camera, boundary: Boundary, parts: str, *, flat: bool) -> list[Mark]:
    """The three rays. A flat picture gives them one footprint, so a beam bent toward the normal widens."""
    legs, cosine, count = boundary.legs, math.cos(math.radians(boundary.angle)), 96
    shares = np.array([sum(leg.power[part] for part in parts) / len(parts) for leg in legs])
    middles = np.concatenate([camera.segments(leg.start, leg.start + leg.direction) for leg in legs])
    marks: list[Mark] = [
        Lines(middles[shares == 0], "amber", 1, 0.5, dashed=True),
        Lines(middles, "amber", 0.75 + 1.5 * shares**0.25, shares**0.25, arrow=True, rays=True),
    ]
    if not flat:
        return marks
    footprint = min(WIDTH / cosine, 1.2)
    feet = footprint * (midpoints(count)[:, None] - 0.5) * (1, 0, 0)
    ways = [-legs[0].direction, *(leg.direction for leg in legs[1:])]
    rows = [camera.segments(feet, feet + (1 - feet @ way)[:, None] * way) for way in ways]
    levels = np.repeat(1.3 * shares**0.45, count)
    return [Glow(np.concatenate(rows), levels, footprint * cosine / count, "amber"), *marks]


def fields(camera: Camera, boundary: Boundary, parts: str, *, flat: bool) -> list[Mark]:
    """In a flat picture s points at the reader, so it is drawn as dots as wide as its amplitude."""
    marks: list[Mark] = []
    for part in parts:
        for leg in boundary.legs:
            first, wavelength = leg.name == "Incident", leg.wavelength
            name = {"s": "s, across the plane", "p": "p, in the plane"}[part] * first
            if part == "s" and flat:
                points = leg.start + np.linspace(0.17, 0.83, 5)[:, None] * leg.direction
                size = 100 * boundary.height * abs(leg.amplitude[part])
                marks.append(Points(camera.project(points), COLORS[part], size, name=name))
            elif leg.power[part]:
                axis = ACROSS if part == "s" else np.cross(leg.direction, ACROSS)
                start, field = (
                    leg.start + 0.08 * first * leg.direction,
                    boundary.height * leg.amplitude[part] * axis,
                )
                before = 0.15 - 0.92 * first / wavelength
                wave = wave_along(start, start + 0.92 * leg.direction, field, wavelength, before)
                marks += electric_vectors(camera, *wave, COLORS[part], name=name)
    return marks


def evanescent(camera: Camera, boundary: Boundary, parts: str, *, flat: bool) -> list[Mark]:
    """The field that clings to the far side in total reflection. It has a complex angle of refraction."""
    sine = boundary.n1 / boundary.n2 * math.sin(math.radians(boundary.angle))
    direction = np.array([sine, -1j * math.sqrt(max(sine**2 - 1, 0)), 0])
    x, y = np.meshgrid(np.linspace(-0.45, 0.45, 15), -0.012 - 0.075 * np.arange(6))
    points = np.stack([x, y, 0 * x], -1).reshape(-1, 3)
    wave = (
        0.36 * boundary.height * np.exp(2j * np.pi * (0.15 + boundary.n2 * points @ direction / WAVELENGTH))
    )
    feet, marks = camera.project(points), list[Mark]()
    for part in parts:
        amplitude = wave * getattr(boundary.result, f"t_{part}")
        if part == "s" and flat:
            marks.append(Points(feet, COLORS[part], 4, np.minimum(abs(amplitude) / boundary.height, 1)))
        else:
            axis = ACROSS if part == "s" else np.cross(direction, ACROSS)
            swing = Swing(np.hstack([0 * feet, camera.turn(amplitude[:, None] * axis)]))
            marks.append(Lines(np.tile(feet, 2), COLORS[part], 1.1, 0.8, arrow=True, swings=[swing]))
    return [*marks, Label(camera.at((0, -0.5, 0)), "Evanescent field: it takes no power away")]


def dipole(camera: Camera, refraction: float) -> list[Mark]:
    """A charge that the refracted p wave shakes, and the power that it radiates in each direction."""
    turn = np.linspace(0, 2 * np.pi, 121)[:, None]
    forward, shake = heading(180 - refraction), heading(90 - refraction)
    lobes = 0.5 * np.cos(turn) ** 2 * (np.cos(turn) * forward + np.sin(turn) * shake)
    return [
        Curve(camera.project(lobes), "green", 1.5, fill=0.16, name="radiation of a shaken charge"),
        Lines(camera.segments(-0.75 * shake, 0.75 * shake), "green", 1.5, dashed=True),
        Label(camera.at(-0.75 * shake), "Line of shaking", "green", offset=(0, -12)),
        Points(
            [camera.at((0, 0, 0))],
            "red",
            11,
            swings=[Swing([camera.turn(0.1 * np.exp(0.3j * np.pi) * shake)])],
        ),
    ]


def _arc(camera: Camera, start: float, end: float, radius: float, text: str, color: str) -> list[Mark]:
    turn = np.radians(np.linspace(start, end, 25))
    points = radius * np.stack([np.sin(turn), np.cos(turn), 0 * turn], 1)
    middle = (start + end) / 2 if abs(end - start) > 30 else start + math.copysign(14, start - end)
    at = camera.at((radius + 0.11) * heading(middle))
    return [Curve(camera.project(points), color, 1.25, 0.8), Label(at, text, color)]


def annotations(camera: Camera, boundary: Boundary, parts: str) -> list[Mark]:
    """The angles, and at the end of each outgoing ray its shares of the power."""
    angle, refraction = boundary.angle, boundary.refraction
    marks = _arc(camera, 0, -angle, 0.62, f"{angle:.1f}°", "amber")
    if refraction is not None:
        marks += _arc(camera, 180, 180 - refraction, 0.62, f"{refraction:.1f}°", "muted")
        between = 180 - refraction - angle
        if abs(between - 90) < 0.05:
            one, two = 0.3 * heading(angle), 0.3 * heading(180 - refraction)
            marks.append(Curve(camera.project([one, one + two, two]), "ink", 1.75))
            marks.append(Label(camera.at(one + two), "90°", "ink", "left", (8, -4)))
        elif between > 30:
            marks += _arc(camera, angle, 180 - refraction, 0.36, f"{between:.0f}°", "muted")
    for leg in boundary.legs[1:]:
        shares = [(f"{part} {quantity(leg.power[part], '%')}", COLORS[part]) for part in parts]
        for line, (text, color) in enumerate([(leg.name, "ink"), *shares]):
            rise = (16 + 22 * np.sign(leg.direction[1]) * (1 - abs(leg.direction[1])) ** 4) - 17 * line
            marks.append(
                Label(
                    camera.at(leg.direction * np.array([1, 0.88, 0]) + np.array([0.14, 0, 0])),
                    text,
                    color,
                    "left",
                    (6, rise),
                    14,
                )
            )
    return marks
