"""A frame as a still or as data."""
