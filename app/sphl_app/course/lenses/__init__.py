"""The figures of the Lenses chapter."""

TITLE, PLACE = "Lenses", 20
