"""Primitives, the solids made of them, and their outlines and meshes."""
