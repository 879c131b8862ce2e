"""The figures of the Interference chapter."""
