"""Carrying a sampled wave along the axis, and out to the far field."""

import numpy as np
from numpy.typing import ArrayLike

from sphl_core import checks
from sphl_core.arrays import Complexes, Floats
from sphl_core.errors import SphlError
from sphl_core.waves import grids
from sphl_core.waves.field import WaveField

_LOST = 1e-7  # the share of the power that may be left outside a window
_GRAZING = 1e-3  # the share that may leave sideways, since no window holds light near 90°
_NARROW = 0.2  # the sine within which all but `_STRAY` of the power must travel, in Fresnel's approximation
_STRAY = 0.02  # also the most that may lie in the finest fifth of the frequencies that the samples hold


def propagate(field: WaveField, distance: float) -> WaveField:
    """The field `distance` mm farther on (or back, if negative), in a window that holds its light.

    While the light spreads by less than the window's width, this is the angular spectrum. Farther on, and
    near a focus, it is one Fresnel transform, whose step grows with the distance. Light at wide angles always
    takes the angular spectrum, which is exact.
    """
    distance = checks.number("distance", distance)
    if not distance or not field.values.any():
        return field
    count, dimensions, wavelength = len(field.values), field.values.ndim, field.wavelength * 1e-6
    spectrum = _spectrum(field)
    sine = wavelength / (len(spectrum) * field.step)  # from one of the spectrum's samples to the next
    rim = grids.extent(field.intensity, _STRAY) * field.step * abs(field.curvature)
    wide = grids.extent(spectrum, _STRAY) * sine + rim > _NARROW
    if wide and field.curvature:
        return propagate(field.flattened(), distance)

    # A curved wave is a flat one that goes distance/scale, magnified as its rays are (Sziklas and Siegman).
    scale, widest = 1 + distance * field.curvature, (grids.extent(spectrum, _LOST) + 1) * sine
    if not wide and abs(distance) * widest > abs(scale) * count * field.step:
        return _trimmed(_fresnel_transform(field, distance, widest), count)
    if wide:
        sines = grids.squares(grids.places(len(spectrum), sine), dimensions) ** 0.5
        rings = np.ceil(sines[sines < 1] * 4096).astype(np.intp)
        outside = np.cumsum(np.bincount(rings, spectrum[sines < 1], 4097)[::-1])
        widest = min(np.count_nonzero(outside > _GRAZING * outside[-1]) / 4096, 0.999)
    elif not field.curvature:
        widest = min(widest * dimensions**0.5, 0.9)
    slope = widest if field.curvature else widest / np.sqrt(1 - widest**2)
    return _trimmed(_angular_spectrum(field, distance, slope), count)


def far_field(field: WaveField, sines: ArrayLike, sines_y: ArrayLike | None = None) -> Complexes:
    """The amplitude sent toward each sin θ. Its square is the power for each unit of sine.

    A square field gives a grid, with `sines` along its rows and `sines_y` (by default the same) down them.
    """
    field = field.flattened()
    _spectrum(field)
    total = field.values @ _phases(field, sines)
    if field.values.ndim == 2:
        total = _phases(field, sines if sines_y is None else sines_y).T @ total
    elif sines_y is not None:
        raise SphlError("A field on a line has no sines_y.")
    amplitude: Complexes = total * (field.step / np.sqrt(field.wavelength * 1e-6)) ** field.values.ndim
    return amplitude


def _phases(field: WaveField, sines: ArrayLike) -> Complexes:
    toward = np.asarray(sines, np.float64)
    widest, limit = abs(toward).max(initial=0), field.wavelength * 1e-6 / (2 * field.step)
    if toward.ndim > 1 or not widest <= 1:
        raise SphlError("sines must be a number or a list of numbers, from -1 to 1.")
    if widest > limit * (1 + 1e-9):
        raise SphlError(
            f"Samples {field.step:.3g} mm apart reach a sine of {limit:.3g}, and past it they give false "
            f"orders: {widest:.3g} takes a step of {field.step * limit / widest:.3g} mm."
        )
    return np.exp(-2e6j * np.pi / field.wavelength * np.multiply.outer(field.positions, toward))


def _spectrum(field: WaveField) -> Floats:
    """The power at each spatial frequency, with the window's own edges in it."""
    count = grids.quick_size(1.5 * len(field.values))
    grids.allow(count, field.values.ndim, "Padding this field")
    spectrum = grids.power(grids.transform(grids.resized(field.values, count)))
    if grids.extent(spectrum, _STRAY) > 0.4 * count:
        raise SphlError(
            f"The field has detail too fine for samples {field.step:.3g} mm apart, which would give false "
            "fringes: use more."
        )
    return spectrum


def _angular_spectrum(field: WaveField, distance: float, slope: float) -> WaveField:
    """Plane waves up to `slope` stay inside the padded window. Those that would wrap around are dropped."""
    dimensions, wavelength = field.values.ndim, field.wavelength * 1e-6
    scale = 1 + distance * field.curvature
    way = distance / scale
    margin = (abs(way) * slope + 2 * np.sqrt(wavelength * abs(way))) / field.step + 4
    count = grids.quick_size(len(field.values) + 2 * margin)
    grids.allow(count, dimensions, f"Following light at wide angles for {distance:g} mm")
    along = grids.places(count, wavelength / (count * field.step))
    square = grids.squares(along, dimensions)
    cosine = np.ones(1) if field.curvature else np.sqrt(1 - square + 0j)
    # Evanescent waves die away in both directions: undoing their decay would only magnify rounding.
    lag = way * (-square / (1 + cosine)).real + 1j * abs(way) * cosine.imag
    across = abs(along) if dimensions == 1 else np.maximum(abs(along), abs(along)[:, None])
    stays = (abs(way) * across <= cosine.real * count * field.step / 2) | (cosine.imag > 0)
    spectrum = grids.transform(grids.resized(field.values, count))
    values = grids.transform(spectrum * np.exp(2j * np.pi / wavelength * lag) * stays, 1)
    if scale < 0:  # past a focus: inverted, and a quarter turn for each focal line
        values = (
            np.roll(np.flip(values), 1, tuple(range(dimensions))) * (-1j * np.sign(distance)) ** dimensions
        )
    size = abs(scale)
    return WaveField(
        values / size ** (dimensions / 2), field.step * size, field.wavelength, field.curvature / scale
    )


def _fresnel_transform(field: WaveField, distance: float, widest: float) -> WaveField:
    dimensions, wavelength = field.values.ndim, field.wavelength * 1e-6
    bend = field.curvature + 1 / distance
    # Twice the window, so that the intensity is sampled as well as the amplitude.
    count = grids.quick_size(2 * len(field.values))
    values, step = grids.resized(field.values, count), field.step
    tilt = abs(bend) * len(field.values) * step / 2
    needed = count * (min(widest * 2 * step / wavelength, 1) + tilt * 2 * step / wavelength)
    if needed > 1.01 * count:
        fine = grids.quick_size(needed)
        grids.allow(fine, dimensions, f"Carrying this field {distance:g} mm without aliasing")
        values, step, count = grids.refined(values, fine), step * count / fine, fine
    chirp = np.exp(1j * np.pi * bend / wavelength * grids.places(count, step) ** 2)
    sign = 1 if distance > 0 else -1
    values = grids.transform(values * (chirp if dimensions == 1 else np.outer(chirp, chirp)), -sign)
    after = wavelength * abs(distance) / (count * step)
    gain = (step / after / (1j * sign)) ** (dimensions / 2)
    return WaveField(values * gain, after, field.wavelength, 1 / distance)


def _trimmed(field: WaveField, least: int) -> WaveField:
    """Without the dark margin that padding left, so that a chain of steps does not keep growing."""
    count = min(max(2 * grids.extent(field.intensity, _LOST / 100) + 2, least), len(field.values))
    return WaveField(grids.resized(field.values, count), field.step, field.wavelength, field.curvature)
