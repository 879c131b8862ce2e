"""Sources of light: a ray, a beam, a point and a glowing surface."""
