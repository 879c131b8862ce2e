"""The figures of the Polarization chapter."""
