import math

from scipy.special import jn_zeros

RAYLEIGH = jn_zeros(1, 1)[0] / math.pi

FACTS = {
    "\\sin\\theta = «1.22»": RAYLEIGH,
    "a degree divided by «3,600»": 60 * 60,
    "a «4»f system": "a name",
    "are «1.5» m apart, and your pupil is «3» mm wide": "a premise",
    "from «10» km away": lambda at: 1.5e-3 / math.radians(31 / 3600),
    "at about «6» km": 1.5e-3 / (RAYLEIGH * 580e-6 / 3),
}
