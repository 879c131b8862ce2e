"""The figures of the Étendue chapter."""
