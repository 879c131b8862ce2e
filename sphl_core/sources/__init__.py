"""Sources of light: a ray, a beam, a point, a glowing surface and an object."""
