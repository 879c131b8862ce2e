"""The numbers under the bench: of the system near its axis, the screen, the rulers and the ledger."""

import math

from sphl_app.bench.light import Light
from sphl_app.bench.pattern import can_interfere
from sphl_app.bench.stage import measure
from sphl_app.bench.system import system_of
from sphl_app.kit.frame import Readout
from sphl_core.analysis.fringes import Fringes
from sphl_core.analysis.planes import Crossings
from sphl_core.analysis.spots import spot
from sphl_core.files.view import View
from sphl_core.geometry.axes import dot
from sphl_core.sources.shapes import LambertianSource, PointSource

_NEARLY_AFOCAL = 4  # a focal length this many times the system's own length


def system_readouts(light: Light) -> list[Readout]:
    """A telescope shows its magnification, and anything else its focus. The command line gets both."""
    if (found := system_of(light)) is None:
        return []
    optics, source, lenses, screen = found
    length, height = math.dist(optics.front.origin, optics.back.origin), optics.matrix[0][0]
    distance = -optics.front.coordinates(source.position)[0]
    near = isinstance(source, PointSource | LambertianSource) and distance > 0
    image = optics.image(distance) if near else None
    afocal = not near and lenses > 1 and abs(optics.power) * length * _NEARLY_AFOCAL < 1
    focal = bool(optics.power) and not afocal
    defocus = round(1000 * optics.power / height, 3) if height else None  # the vergence of the leaving light
    focus = (image[0] if image else None) if near else optics.back_focal_distance
    focus = None if focus is None else round(focus - (screen or 0), 7)
    place = "the last face" if screen is None else "the screen"
    place = f"{'Image' if near else 'Focus'} beyond {place}" * (focus is not None and not afocal)
    return [
        Readout(
            "magnification", optics.angular_magnification, "Angular magnification" * afocal, "×", digits=4
        ),
        Readout("beam_ratio", abs(height), "Beam width" * afocal, "×", digits=4),
        Readout("defocus", defocus, "Defocus" * (afocal and defocus is not None), "diopters", digits=2),
        Readout("focal_length", optics.focal_length, "Focal length" * focal, "mm", digits=4),
        Readout("image_scale", image[1] if image else None, "Image size" * bool(image), "×", digits=4),
        Readout("focus", focus, place, "mm"),
    ]


def _power_readouts(light: Light, share: float, fringes: Fringes | None) -> list[Readout]:
    """The rays bring `share` of the power, and the pattern tells what interference makes of that."""
    if fringes is None:
        label = "On the screen" + ", without interference" * can_interfere(light.scene)
        return [Readout("screen_power", share, label, "%", digits=4)]
    apart = float(fringes.without_interference.sum())
    gain = float(fringes.irradiance.sum()) / apart if apart else 1
    return [
        Readout("screen_power", round(share * gain, 9), "On the screen", "%", digits=4),
        Readout("screen_power_apart", share, "Without interference", "%", digits=4),
    ]


def screen_readouts(
    light: Light, hits: Crossings, fringes: Fringes | None, *, with_spot: bool, with_ghosts: bool
) -> list[Readout]:
    """Size and angle are those of the first source that reaches the screen, without its ghosts."""
    direct = hits[light.direct[hits.row]]
    found = spot(direct[direct.source == direct.source.min()]) if len(direct) else None
    angle = None
    if found and found.direction:
        along, up = abs(dot(found.direction, hits.frame.x)), dot(found.direction, hits.frame.y)
        angle = math.degrees(math.atan2(up, along))
    emitted = light.tree.ledger.emitted or math.inf
    share, stray = (float(each.sum()) / emitted for each in (hits.power, hits.power[~light.direct[hits.row]]))
    return [
        *_power_readouts(light, share, fringes),
        Readout("screen_ghosts", stray, "As ghosts" * with_ghosts, "%"),
        Readout(
            "spot_size",
            round(found.size, 12) if found else None,
            "Spot radius (rms)" * bool(found and with_spot),
            "mm",
        ),
        Readout("screen_angle", angle, unit="°"),
    ]


def other_readouts(light: Light, view: View) -> list[Readout]:
    ledger = [Readout(name, value) for name, value in vars(light.tree.ledger).items()]
    rulers = [measure(each) for each in view.rulers]
    return ledger + [
        Readout(f"ruler{n}", value, unit=unit, digits=4) for n, (value, unit) in enumerate(rulers, 1)
    ]
