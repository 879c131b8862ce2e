"""What rays turn into at the surfaces that they have reached."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sphl_core.arrays import Bools, Floats, Ints
from sphl_core.light.fresnel import Wave, split
from sphl_core.light.polarization import power_of
from sphl_core.tracing.scene import Arrival
from sphl_core.tracing.surfaces import Surfaces
from sphl_core.tracing.tree import Event

NOISE = 1e-28  # a share of the power this small is rounding, as of p light at Brewster's angle


class Outcome(NamedTuple):
    """Both branches of every arriving ray. A branch that does not exist has no field."""

    transmitted: Wave
    reflected: Wave | None  # None if no reflected ray is wanted
    event: NDArray[np.int8]
    absorbed: float
    delay: Floats | None


def scatter(
    surfaces: Surfaces, row: Ints, arrival: Arrival, power: Floats, beyond: Floats, ghosts: bool
) -> Outcome:
    """Split rays at the faces of solids, and hand those at sheets to their interactions.

    `beyond` is the index on the far side. Without `ghosts`, reflections that split off may be left out.
    """
    sheets = row - surfaces.first_sheet
    if surfaces.sheets and sheets.min() >= 0:
        transmitted, reflected = Wave(arrival.direction.copy(), np.zeros_like(arrival.field)), None
        event = np.empty(len(row), np.int8)
    else:  # at a sheet the indices are equal, so its rays reflect nothing here
        ratio = arrival.medium_index / beyond
        transmitted, reflected, total = split(
            arrival.direction, arrival.field, arrival.normal, ratio, reflect=ghosts
        )
        event = total.astype(np.int8) + np.int8(Event.SPLIT)
    outcome = Outcome(transmitted, reflected, event, 0.0, None)
    if surfaces.sheets:
        for sheet in np.bincount(sheets[sheets >= 0]).nonzero()[0].tolist():
            outcome = _at_sheet(surfaces, sheet, (sheets == sheet).nonzero()[0], arrival, power, outcome)
    opaque = surfaces.opaque.take(row)
    if opaque.any():
        outcome = _absorb(opaque, power, outcome)
    return outcome


def _absorb(opaque: Bools, power: Floats, outcome: Outcome) -> Outcome:
    for wave in outcome[:2]:
        if wave is not None:
            wave.field[:, opaque] = 0
    outcome.event[opaque] = Event.ABSORBED
    return outcome._replace(absorbed=outcome.absorbed + float(power[opaque].sum()))


def _at_sheet(
    surfaces: Surfaces, sheet: int, rays: Ints, arrival: Arrival, power: Floats, outcome: Outcome
) -> Outcome:
    mine = Arrival._make(each.take(rays, axis=-1) for each in arrival)
    departure = surfaces.sheets[sheet].interaction.scatter(mine)
    arriving, kept = power[rays], np.zeros(len(rays))
    for part in departure[:2]:
        if part is not None:
            kept += power_of(part.field)
    transmitted, reflected = _merged(outcome.transmitted, rays, departure.transmitted), outcome.reflected
    if reflected is None and departure.reflected is not None:
        reflected = Wave(arrival.direction.copy(), np.zeros_like(arrival.field))
    if reflected is not None:
        reflected = _merged(reflected, rays, departure.reflected)
    event = Event.TRANSMITTED
    if departure.reflected is not None:
        event = Event.REFLECTED if departure.transmitted is None else Event.SPLIT
    outcome.event[rays] = np.where(kept > NOISE * arriving, event, Event.ABSORBED)
    delay = outcome.delay
    if departure.delay is not None:
        delay = np.zeros(len(power)) if delay is None else delay
        delay[rays] = departure.delay
    lost = arriving - kept
    absorbed = outcome.absorbed + float(lost[lost > 1e-14 * arriving].sum())
    return Outcome(transmitted, reflected, outcome.event, absorbed, delay)


def _merged(wave: Wave, rays: Ints, part: Wave | None) -> Wave:
    """A wave with some of its rays replaced, or put out."""
    if part is None:
        wave.field[:, rays] = 0
        return wave
    field = wave.field.astype(np.result_type(wave.field, part.field), copy=False)
    wave.direction[:, rays], field[:, rays] = part
    return Wave(wave.direction, field)
