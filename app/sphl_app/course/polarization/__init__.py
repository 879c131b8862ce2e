"""The figures of the Polarization chapter."""

TITLE, PLACE = "Polarization", 30
