"""Measuring the ripple tank's waves, from their complex amplitude on its cells. Lengths are in µm."""

import math

import numpy as np
from numpy.typing import NDArray

from sphl_app.kit.marks import Point
from sphl_core.analysis.profiles import bright_fringes, dark_fringes
from sphl_core.arrays import Floats

Amplitude = NDArray[np.complex64]
FAINT = 0.03  # an amplitude too small to measure with


def strongest_wave(wave: Amplitude, x: Floats, y: Floats, at: Point, reach: float) -> complex | None:
    """The wave vector kx + i·ky of the plane wave that best fits a patch, in radians for each µm."""
    columns, rows = (
        np.flatnonzero(abs(each - middle) < reach)[::2] for each, middle in zip((x, y), at, strict=True)
    )
    right, up = x[columns] - at[0], y[rows] - at[1]
    window = np.maximum(0, 1 - (right**2 + up[:, None] ** 2) / reach**2) ** 2
    patch, best, span = wave[np.ix_(rows, columns)] * window / window.sum(), 0j, 0.25 * np.pi / (x[1] - x[0])
    for count in (41, 13, 13, 13):  # each search closes in on the peak of the one before
        tries = np.linspace(-span, span, count)
        across, along = np.outer(right, best.real + tries), np.outer(best.imag + tries, up)
        fit = abs(np.exp(-1j * along) @ patch @ np.exp(-1j * across))
        row, column = divmod(int(fit.argmax()), count)
        best, span = best + complex(tries[column], tries[row]), tries[1] - tries[0]
    return best if fit.max() > FAINT else None


def first_dark(line: Amplitude, y: Floats, wavelength: float) -> float | None:
    """The angle of the first minimum of the far field that the wave in a wall's openings sends out."""
    lit, sines = np.flatnonzero(line), np.linspace(0, 1, 101)
    if abs(line).max() < FAINT:
        return None
    far = abs(np.exp(-2j * np.pi / wavelength * np.outer(sines, y[lit])) @ line[lit]) ** 2
    dark = dark_fringes(sines, far).place
    return math.degrees(math.asin(dark[0])) if len(dark) else None


def brightest(places: Floats, intensity: Floats) -> float | None:
    """The highest peak of a profile, if it is brighter than the beam that was sent."""
    peaks = bright_fringes(places, intensity) if len(places) > 2 else None
    return float(peaks.place[peaks.level.argmax()]) if peaks and peaks.level.max(initial=0) > 1.2 else None


def arrival(times: Floats, record: Floats, duration: float) -> float | None:
    """When the middle of the strongest pulse passed, once all of it has."""
    peak = times[abs(record).argmax()]
    if abs(record).max() < FAINT or times[-1] < peak + duration / 2:
        return None
    near = abs(times - peak) < 0.6 * duration
    return float(np.average(times[near], weights=record[near] ** 2))
