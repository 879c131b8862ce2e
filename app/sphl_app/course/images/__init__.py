"""The figures of the Images chapter."""

TITLE, PLACE = "Images", 10
