"""Where the unmarked numbers of the chapter on polarization come from."""

import math

C = 299.792458  # mm/ns
QUARTER = 360 / 4  # degrees: the delay that makes a circle
_TAN = math.tan(math.radians(QUARTER / 2) / 2)


def pulse(at, distance):
    """The sideways field at the same moment of the pulse, wherever the probe is."""
    return at(f"across?probe_x={distance}&time={0.85 + distance / C}")


def greatest_delay(index):
    """Of one total reflection: tan(δ/2) = (n² − 1) / 2n (Born and Wolf, section 1.5.4)."""
    return 2 * math.degrees(math.atan((index**2 - 1) / (2 * index)))


FACTS = {
    "the field «900» mm from the start": lambda at: C * at("delay"),
    "For «3» ns after": lambda at: at("delay"),
    "«three» times as strong": lambda at: -at("across") / at("along?"),
    "field is «a quarter» as strong": lambda at: at("along") / at("along?probe_x=600"),
    "still about «half» as strong": lambda at: pulse(at, 1200) / pulse(at, 600),
    "This one is «600» mm long": lambda at: C * 12 / at("value:shakes"),  # it counts the cycles in 12 ns
    "cycle counts as «360°»": math.degrees(math.tau),
    "passes «half» of the lamp": lambda at: at("next.shares[0]"),
    "passes «half» of what reaches": lambda at: at("shares[1]") / at("shares[0]"),
    "60° «a quarter»": lambda at: at("shares[1]") / at("shares[0]"),
    r"\theta_2 = «90°» - ": lambda at: at("value:angle") + at("refraction_angle"),
    "only ever «0°» or «180°»": (lambda at: at("phase_s"), lambda at: at("phase_p")),
    "still read «180°» apart": lambda at: abs(at("phase_s?angle=0") - at("phase_p?angle=0")),
    "s comes out «40°» behind": lambda at: at("phase_s") - at("phase_p"),
    "cannot give the «90°»": QUARTER,
    "can just give «45°»": lambda at: min(greatest_delay(at("value:next.index")), QUARTER / 2),
    "whose index is «2.42»": lambda at: math.tan(math.radians(at("next.brewster_angle"))),
    # `greatest_delay`, solved for the index.
    "index of about «1.5» to reach «45°»": (_TAN + math.hypot(1, _TAN), QUARTER / 2),
}
