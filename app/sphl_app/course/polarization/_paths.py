"""The ways in which the wiggled charge moves. Places are complex, in mm, and times are in ns."""

import numpy as np

from sphl_core.analysis.charge import LIGHT_SPEED, Motion
from sphl_core.arrays import Complexes, Floats
from sphl_core.errors import SphlError

LOOP = 12  # of the clock
MEMORY = 9  # light from longer ago has left the picture
STEP = 0.02
KICK = (0.6, 1.1)  # when the push starts and ends
CHASE = 0.5  # the fastest that a dragged charge follows the pointer, as a fraction of the speed of light
TIMES: Floats = STEP * np.arange(-2 * LOOP / STEP, (LOOP + 0.2) / STEP)

_BLUR = np.hanning(27) / np.hanning(27).sum()  # half a nanosecond, which rounds a drag's corners


def kicked(speed: float) -> Motion:
    """At rest, then pushed smoothly up to a speed that it keeps."""
    start, end = KICK
    done = np.clip((TIMES - start) / (end - start), 0, 1)
    run = (end - start) * (done - np.sin(np.pi * done) / np.pi) / 2 + np.maximum(TIMES - end, 0)
    return Motion(TIMES, np.asarray(1j * (speed * LIGHT_SPEED * run - 200)))


def shaken(speed: float, shakes: int, *, circle: bool) -> Motion:
    """Up and down, or round and round, a whole number of times in each loop of the clock."""
    rate = 2 * np.pi * shakes / LOOP
    orbit = speed * LIGHT_SPEED / rate * np.exp(1j * rate * TIMES)
    return Motion(TIMES, orbit if circle else 1j * orbit.imag)


def _waypoints(path: tuple[float, ...]) -> tuple[Floats, Complexes]:
    time, x, y = np.reshape(path or (0, 0, 0), (-1, 3)).astype(float).T
    place = x + 1j * y
    if (abs(np.diff(place)) >= 0.95 * LIGHT_SPEED * np.diff(time)).any():
        raise SphlError("The charge’s path must go forward in time, at less than 95 % of the speed of light.")
    return time, place


def dragged(path: tuple[float, ...]) -> Motion:
    """Through waypoints (time, x, y). Only the past is blurred, so no line moves before the charge does."""
    corners = np.interp(TIMES, *_waypoints(path))
    return Motion(TIMES, np.convolve(np.pad(corners, (len(_BLUR) - 1, 0), "edge"), _BLUR, "valid"))


def steered(path: tuple[float, ...], now: float, target: complex) -> tuple[tuple[float, ...], float]:
    """The path with its future replaced by a run to `target`, and the time to set the clock to."""
    time, place = _waypoints(path)
    stopped = len(time) > 1 and abs(time[-2] - now) < 0.004
    if stopped:  # the clock is paused, so the drag itself has to move it on
        now = round(min(float(time[-1]), now + 1), 2)
    here = complex(np.interp(now, time, place))
    kept = (time < now - 0.01) & (time >= time[max(int(np.searchsorted(time, now - MEMORY)) - 1, 0)])
    rows = list(zip(time[kept].tolist(), place[kept].tolist(), strict=True))
    if len(rows) > 1 and now - rows[-2][0] < 0.2:
        rows.pop()
    rows += [(now, here), (now + max(abs(target - here) / (CHASE * LIGHT_SPEED), 0.12), target)]
    # Wound back early enough, the clock lets the last ripple leave before it starts again.
    back = now - 2 if now > 4 else 0
    return tuple(each for when, at in rows for each in (when - back, at.real, at.imag)), now - back
