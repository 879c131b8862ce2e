"""A singlet against a cemented doublet of the same focal length: where each color comes to a focus."""

import sphl_core as sphl

rim = sphl.CylinderRim(12.5)
doublet = sphl.CementedGroup(surfaces=[(44.8, 6, "N-BK7"), (-44.8, 2.5, "F2"), (-810,)], rim=rim)
singlet = sphl.lens_from_focal_length(sphl.paraxial(doublet).focal_length, 0.7, thickness=4, rim=rim)
colors = (486.1, 587.6, 656.3)

for name, lens in [("singlet", singlet), ("doublet", doublet)]:
    foci = [sphl.paraxial(lens, color).back_focal_distance for color in colors]
    beam = sphl.Beam(position=(-10, 0, 0), height=10, wavelength=colors, count=500, planar=False)
    focus = sphl.best_focus(sphl.crossings(sphl.trace(lens, beam.rays(), ghosts=False), 20))
    print(
        f"{name}: the colors focus within {max(foci) - min(foci):.3f} mm; spot {1000 * focus.size:.1f} µm rms"
    )
