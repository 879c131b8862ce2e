"""Where the unmarked numbers of the chapter on images come from."""

FACTS = {
    "A disk under about «0.03» mm": "the customary circle of confusion for this size of sensor",
    "focal length of «20» mm, which is «50» diopters": (20, 1 / 0.020),
    "taken to be «250» mm": "the conventional near point",
    "\\frac{«250»": "the conventional near point",
    "magnifies that «ten» times more": lambda at: at("angular_magnification") / at("scale"),
}
