"""The figures of the Lenses chapter."""
