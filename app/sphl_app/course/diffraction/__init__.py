"""The figures of the Diffraction chapter."""

TITLE, PLACE = "Diffraction", 70
