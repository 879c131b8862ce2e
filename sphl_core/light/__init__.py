"""Rays, materials, polarization, color and Fresnel's equations."""
