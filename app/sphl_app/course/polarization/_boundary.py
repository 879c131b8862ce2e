"""The picture of one boundary: three beams, their s and p fields, and the charges that radiate.

The boundary is the plane y = 0, light comes from the upper left, and each ray is drawn 1 long.
"""

import math
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from sphl_app.kit import Paths, quantity
from sphl_app.kit.marks import Swing
from sphl_app.kit.space import Camera, electric_vectors, wave_along
from sphl_app.kit.stage import StageDrawing
from sphl_core import Beam, Block, RaySource, Scene
from sphl_core.arrays import Floats
from sphl_core.light.fresnel import Fresnel, fresnel

COLORS = {"s": "pink", "p": "blue"}
NAMES = {"s": "s, across the plane", "p": "p, in the plane"}
RAY = 40  # mm of the scene that are drawn 1 long
WAVELENGTH = 0.62  # as drawn, in vacuum
WIDTH = 0.26  # of the incident beam
GRAZING = 90 - 1e-5  # degrees; a ray right along the boundary would never meet it
NOTHING = 1e-24  # a share of the power that is only rounding


@dataclass(frozen=True)
class Boundary:
    n1: float
    n2: float
    angle: float
    parts: str  # "s", "p" or both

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

    @property
    def height(self) -> float:
        """Of the incident wave as drawn. It leaves room for t_p, which reaches 2·n₁/n₂."""
        return 0.14 * min(1, 1.1 * self.n2 / self.n1)

    @cached_property
    def scene(self) -> Scene:
        """One ray, and a beam around it whose footprint stays in view."""
        x, y, _ = heading(-min(self.angle, GRAZING)).tolist()
        start, aim, state = (RAY * x, RAY * y, 0), (-x, -y, 0), {"p": 0, "s": 90}.get(self.parts)
        ray = RaySource(position=start, direction=aim, wavelength=589, polarization=state)
        beam = Beam(
            position=start,
            direction=aim,
            wavelength=589,
            polarization=45 if state is None else state,
            height=RAY * min(WIDTH, 1.2 * y),
            count=96,
        )
        block = Block(axis=(0, -1, 0), thickness=1.1 * RAY, height=3 * RAY, width=RAY, material=self.n2)
        return Scene([block], [ray, beam], self.n1, depth=0, min_power=0)


def heading(degrees: float) -> Floats:
    """Clockwise from straight up."""
    return np.array([math.sin(math.radians(degrees)), math.cos(math.radians(degrees)), 0])


def _cut_square(camera: Camera, way: Floats, points: Floats) -> Floats:
    """Points of the scene in the view, with light that goes this `way` ended on a wavefront."""
    return camera.project(points / RAY - np.maximum(points @ way / RAY - 1, 0)[:, None] * way)


def beams(stage: StageDrawing, camera: Camera, boundary: Boundary, light: Paths, *, flat: bool) -> None:
    """The incident, reflected and refracted light, and then the fields on it."""
    ray, beam = boundary.scene.sources
    legs, outgoing = [light.emitted], [("R", light.reflected(), boundary.angle)]
    if boundary.refraction is not None:
        outgoing.append(("T", light.after(1).direct, 180 - boundary.refraction))
    for letter, leg, degrees in outgoing:
        if any(boundary.power(f"{letter}_{part}") for part in boundary.parts):
            legs.append(leg)
        else:  # where the light would go, if there were any
            stage.lines(camera.segments((0, 0, 0), heading(degrees)), "amber", 1, 0.5, dashed=True)
    lit = [(middle, leg) for leg in legs if (middle := leg.of(ray)).power.sum() > NOTHING]
    for middle, leg in lit:
        way, strength = middle.direction[0], middle.power.sum() ** 0.25
        stage.project = partial(_cut_square, camera, way)
        if flat:
            width = min(WIDTH, 1.2 * math.cos(math.radians(boundary.angle)))
            stage.beam(leg.of(beam), width, "amber", gain=1.3, boost=1 / 0.45)
        stage.rays(middle, "amber", 0.75 + 1.5 * strength, strength)
        tip = way * middle.meetings[0]
        stage.lines(
            camera.segments(tip - 0.1 * way, tip), "amber", 0.75 + 1.5 * strength, strength, arrow=True
        )
    for part in boundary.parts:
        for middle, _ in lit:
            _field(stage, camera, boundary, middle, part, flat=flat)


def _field(
    stage: StageDrawing, camera: Camera, boundary: Boundary, leg: Paths, part: str, *, flat: bool
) -> None:
    """In a flat picture s points at the reader, so it is drawn as dots as wide as its amplitude."""
    first, way, index = not leg.meetings[0], leg.direction[0], float(leg.index[0])
    # A traced field is the root of a power, which the true field carries in proportion to n·cos θ.
    carried = index * max(abs(way[1]), 1e-12) / (boundary.n1 * abs(leg.previous.direction[0, 1]))
    field = leg.field.sum(0) * ((0, 0, 1) if part == "s" else (-1, -1, 0))
    lit = np.linalg.norm(field) ** 2 > NOTHING
    field = field * boundary.height * math.sqrt(len(boundary.parts) / carried)
    name, wavelength = NAMES[part] * first, WAVELENGTH / index
    if part == "s" and flat:
        points = (np.linspace(0.17, 0.83, 5)[:, None] - first) * way
        stage.points(camera.project(points), COLORS[part], 100 * abs(field[2]), name=name)
    elif lit:
        start, before = -0.92 * first * way, 0.15 - 0.92 * first / wavelength
        wave = wave_along(start, start + 0.92 * way, field, wavelength, before)
        stage.add(electric_vectors(camera, *wave, COLORS[part], name=name))


def evanescent(stage: StageDrawing, camera: Camera, boundary: Boundary, *, flat: bool) -> None:
    """The field that clings to the far side in total reflection. No ray carries it: its angle is complex."""
    sine = boundary.n1 / boundary.n2 * math.sin(math.radians(boundary.angle))
    direction = np.array([sine, -1j * math.sqrt(max(sine**2 - 1, 0)), 0])
    x, y = np.meshgrid(np.linspace(-0.45, 0.45, 15), -0.012 - 0.075 * np.arange(6))
    points = np.stack([x, y, 0 * x], -1).reshape(-1, 3)
    wave = 0.36 * np.exp(2j * np.pi * (0.15 + boundary.n2 * points @ direction / WAVELENGTH))
    feet = camera.project(points)
    for part in boundary.parts:
        amplitude = wave * getattr(boundary.result, f"t_{part}")
        if part == "s" and flat:
            stage.points(feet, COLORS[part], 4, np.minimum(abs(amplitude), 1))
        else:
            axis = (0, 0, 1) if part == "s" else np.cross(direction, (0, 0, 1))
            swing = Swing(np.hstack([0 * feet, boundary.height * camera.turn(amplitude[:, None] * axis)]))
            stage.lines(np.tile(feet, 2), COLORS[part], 1.1, 0.8, arrow=True, swings=[swing])
    stage.label(camera.at((0, -0.5, 0)), "Evanescent field: it takes no power away")


def dipole(stage: StageDrawing, camera: Camera, refraction: float) -> None:
    """A charge that the refracted p wave shakes, and the power that it radiates in each direction."""
    turn = np.linspace(0, 2 * np.pi, 121)[:, None]
    forward, shake = heading(180 - refraction), heading(90 - refraction)
    lobes = 0.5 * np.cos(turn) ** 2 * (np.cos(turn) * forward + np.sin(turn) * shake)
    stage.curve(camera.project(lobes), "green", 1.5, fill=0.16, name="radiation of a shaken charge")
    stage.lines(camera.segments(-0.75 * shake, 0.75 * shake), "green", 1.5, dashed=True)
    stage.label(camera.at(-0.75 * shake), "Line of shaking", "green", offset=(0, -12))
    swing = Swing([camera.turn(0.1 * np.exp(0.3j * np.pi) * shake)])
    stage.points([camera.at((0, 0, 0))], "red", 11, swings=[swing])


def annotations(stage: StageDrawing, camera: Camera, boundary: Boundary) -> None:
    """The angles, and at the end of each outgoing ray its shares of the power."""

    def arc(start: float, end: float, radius: float, digits: int, color: str) -> None:
        turn = np.radians(np.linspace(start, end, 25))
        stage.curve(
            camera.project(radius * np.stack([np.sin(turn), np.cos(turn), 0 * turn], 1)), color, 1.25, 0.8
        )
        middle = (start + end) / 2 if abs(end - start) > 30 else start + math.copysign(14, start - end)
        stage.label(camera.at((radius + 0.11) * heading(middle)), f"{abs(end - start):.{digits}f}°", color)

    angle, outgoing = boundary.angle, [("Reflected", "R", heading(boundary.angle))]
    arc(0, -angle, 0.62, 1, "amber")
    if boundary.refraction is not None:
        down = 180 - boundary.refraction
        outgoing.append(("Refracted", "T", heading(down)))
        arc(180, down, 0.62, 1, "muted")
        if abs(down - angle - 90) < 0.05:
            one, two = 0.3 * heading(angle), 0.3 * heading(down)
            stage.curve(camera.project([one, one + two, two]), "ink", 1.75)
            stage.label(camera.at(one + two), "90°", "ink", "left", (8, -4))
        elif down - angle > 30:
            arc(angle, down, 0.36, 0, "muted")
    for name, letter, (x, y, _) in outgoing:
        at, rise = camera.at((x + 0.14, 0.88 * y, 0)), 16 + 22 * np.sign(y) * (1 - abs(y)) ** 4
        stage.label(at, name, "ink", "left", (6, rise), 14)
        for line, part in enumerate(boundary.parts, 1):
            share = quantity(boundary.power(f"{letter}_{part}"), "%")
            stage.label(at, f"{part} {share}", COLORS[part], "left", (6, rise - 17 * line), 14)
