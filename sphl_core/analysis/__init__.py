"""Measurements on traced rays, and scalar wave optics."""
