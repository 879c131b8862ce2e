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
    # At a sheet the indices are equal, so this leaves its rays as they are.
    ratio = arrival.medium_index / beyond
    transmitted, reflected, total = split(
        arrival.direction, arrival.field, arrival.normal, ratio, reflect=ghosts or bool(surfaces.sheets)
    )
    event = total.astype(np.int8) + np.int8(Event.SPLIT)
    outcome = Outcome(transmitted, reflected, event, 0.0, None)
    if surfaces.sheets:
        sheets = (row - surfaces.first_sheet) // surfaces.sheet_width
        for sheet in np.flatnonzero(np.bincount(sheets[sheets >= 0])):
            outcome = _at_sheet(
                surfaces, int(sheet), np.flatnonzero(sheets == sheet), arrival, power, outcome
            )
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
    mine = Arrival._make([*(each.take(rays, axis=-1) for each in arrival[:-1]), arrival.meetings])
    departure = surfaces.sheets[sheet].interaction.scatter(mine)
    arriving, kept = power[rays], np.zeros(len(rays))
    waves = []
    for wave, part in zip(outcome[:2], departure[:2], strict=True):
        assert wave is not None
        if part is None:
            wave.field[:, rays] = 0
        else:
            wave = Wave(wave.direction, wave.field.astype(np.result_type(wave.field, part.field), copy=False))
            wave.direction[:, rays], wave.field[:, rays] = part
            kept += power_of(part.field)
        waves.append(wave)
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
    return Outcome(waves[0], waves[1], outcome.event, absorbed, delay)
