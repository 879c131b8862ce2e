"""The figures of the Interference chapter."""

TITLE, PLACE = "Interference", 60
