"""The figures of the Materials chapter."""

TITLE, PLACE = "Materials", 40
