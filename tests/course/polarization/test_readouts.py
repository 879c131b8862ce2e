"""The figures at the ends of their controls: each number means what it says."""

from drawing import frame_of


def shown(name, /, **controls):
    return {each.name: each for each in frame_of(name, **controls).readouts}


def test_a_faint_reflection_is_a_percentage_and_the_rest_is_not_the_whole():
    """(0.01 / 2.01)² is 2.475 × 10⁻⁵."""
    found = shown("fresnel", n2=1.01, angle=0)
    assert (found["R_s"].text, found["T_s"].text) == ("0.00248 %", "99.998 %")
    assert "s and p are the same wave" in frame_of("fresnel", angle=0).note
