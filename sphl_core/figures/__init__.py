"""Figures: pure functions from controls to frames."""
