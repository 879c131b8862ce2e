"""The figures of the Étendue chapter."""

TITLE, PLACE = "Étendue", 50
