"""Two point sources and their spherical waves. Points of the plane are complex numbers, in µm."""

import cmath
import math
from functools import lru_cache
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sphl_app.kit.controls import Controls, choice, slider, wavelength
from sphl_core.sampling import midpoints

Array = NDArray[Any]

EXTENT = (-1.8, 10.6, -3.7, 3.7)
# An independent source has a band of frequencies, so its phase wanders. Three stand for them in the movie.
_BAND = ((0.89, 1j), (1.047, -1), (1.13, 1))
_LONG = 1000  # periods of A, in which all the beats of that band come full circle


class Settings(Controls):
    view = choice(
        "Show", "wave", {"wave": "Moving wave", "square": "Squared, at an instant", "average": "Average"}
    )
    separation_um = slider("Separation", 2.5, 0, 6, "µm", color="violet")
    wavelength = wavelength(500)
    phase = slider("Delay of B", 0, -180, 180, "°", stops=[(0, "in step")], color="pink")
    ratio = slider("Amplitude of B", 1, 0, 2, "×", stops=[(1, "equal")], color="pink")
    polarization = slider(
        "Angle between polarizations", 0, 0, 180, "°", stops=[(90, "crossed")], color="green"
    )
    sources = choice("Sources", "coherent", {"coherent": "Coherent", "independent": "Independent"}, more=True)
    detuning = slider(
        "Detuning of B", 0, 0, 150, "%", color="pink", more=True, when={"sources": ["coherent"]}
    )
    instant = slider("Instant", 0, 0, 10, "periods", color="amber", when={"view": ["square"]})
    exposure = slider(
        "Exposure", 1, 1, 200, "periods", scale="log", more=True, when={"sources": ["coherent"]}
    )
    screen_um = slider("Screen", 9, 3, 10, "µm", color="orange")
    probe_x_um = slider("Probe, across", 5.5, -1.5, 10.3, "µm", more=True)
    probe_y_um = slider("Probe, up", 1.5, -3.5, 3.5, "µm", more=True)
    center_x_um = slider("Sources, across", 0, -1.5, 2.5, "µm", hidden=True)
    center_y_um = slider("Sources, up", 0, -3.5, 3.5, "µm", hidden=True)
    tilt = slider("Tilt of the pair", 0, -180, 180, "°", hidden=True)

    @property
    def detuned(self) -> bool:
        return self.detuning > 0 and self.sources == "coherent"


def places(s: Settings) -> tuple[complex, complex]:
    """Of A and of B."""
    center = complex(s.center_x_um, s.center_y_um)
    half = 0.5j * s.separation_um * cmath.exp(1j * math.radians(s.tilt))
    return center + half, center - half


class Waves(NamedTuple):
    """The complex amplitudes that arrive from A, and from B at each of its frequencies (A's is 1)."""

    a: Array
    b: dict[float, Array]
    a_alone: Array  # intensities
    b_alone: Array


def _spherical(distance: Array, length: float, amplitude: complex) -> Array:
    """amplitude · exp(ikr) / r. Separate cosines and sines are several times faster than a complex exp."""
    turn, size = distance * (2 * math.pi / length) + cmath.phase(amplitude), abs(amplitude) / distance
    return np.stack([size * np.cos(turn), size * np.sin(turn)], -1).view(np.result_type(turn, 1j))[..., 0]


def lines_of_b(s: Settings) -> dict[float, complex]:
    """B's complex amplitude at each of its frequencies."""
    amplitude = cmath.rect(s.ratio, math.radians(s.phase))
    if s.sources == "independent":
        return {frequency: amplitude * turn / math.sqrt(len(_BAND)) for frequency, turn in _BAND}
    return {1 + s.detuning / 100: amplitude}


def distances(s: Settings, x: Array, y: Array) -> list[Array]:
    """From A and from B, to points that broadcast."""
    return [np.sqrt((x - at.real) ** 2 + ((y - at.imag) ** 2 + 1e-16)) for at in places(s)]


def squared(s: Settings, from_a: Array, from_b: Array) -> Array:
    """The square of the real field at the instant. Its mean over time is half the intensity."""
    k, now, angle = 2000 * math.pi / s.wavelength, 2 * math.pi * s.instant, math.radians(s.polarization)
    a, b = np.cos(k * from_a - now) / from_a, np.zeros_like(from_b)
    for frequency, size in lines_of_b(s).items():
        b += abs(size) * np.cos(frequency * k * from_b + (cmath.phase(size) - frequency * now))
    b /= from_b
    return np.asarray(a * a + b * (b + 2 * math.cos(angle) * a))


def waves(s: Settings, x: Array, y: Array) -> Waves:
    """At the points (x, y), which broadcast."""
    (from_a, from_b), length, lines = distances(s, x, y), s.wavelength / 1000, lines_of_b(s)
    b = {frequency: _spherical(from_b, length / frequency, size) for frequency, size in lines.items()}
    return Waves(_spherical(from_a, length, 1), b, from_a**-2, (s.ratio / from_b) ** 2)


def polarized(s: Settings, found: Waves) -> dict[tuple[int, float], Array]:
    """The whole field, by its component (0 along A's polarization, 1 across it) and its frequency."""
    angle, field = math.radians(s.polarization), {(0, 1.0): found.a}
    for frequency, wave in found.b.items():
        field[0, frequency] = field.get((0, frequency), 0) + math.cos(angle) * wave
        if s.polarization % 180:
            field[1, frequency] = math.sin(angle) * wave
    return field


@lru_cache(maxsize=16)
def _mean_turn(beats: float) -> float:
    """The mean of an arrow that turns so many times, over the instants of an exposure centered on now."""
    return round(float(np.cos(2 * np.pi * beats * (midpoints(4096) - 0.5)).mean()), 12)


def exposed(s: Settings, found: Waves) -> tuple[Array, Array]:
    """The squared field, averaged over the exposure: a steady part, plus the real part of one that beats."""
    field = polarized(s, found)
    periods = s.exposure if s.sources == "coherent" else _LONG
    steady, beating = np.zeros_like(found.a_alone), np.zeros_like(found.a)
    for wave in field.values():
        steady += wave.real**2 + wave.imag**2
    for one, other in combinations(field, 2):
        if one[0] == other[0] and (left := _mean_turn((other[1] - one[1]) * periods)):
            beating += 2 * left * field[one].conj() * field[other]
    return steady, beating


def visibility_theory(s: Settings) -> float:
    """For waves that have come equally far."""
    if s.sources == "independent":
        return 0.0
    aligned = math.cos(math.radians(s.polarization))
    blur = float(np.sinc(s.detuning / 100 * s.exposure))
    return round(2 * s.ratio / (1 + s.ratio**2) * abs(aligned * blur), 12)
