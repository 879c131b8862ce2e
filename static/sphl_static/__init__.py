"""Styles, scripts and the built browser engine."""
