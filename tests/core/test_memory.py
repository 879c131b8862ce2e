"""What did not change between two pictures is not computed again."""

import pytest

from sphl_core.elements.lens import CylinderRim, Lens
from sphl_core.light.rays import Rays
from sphl_core.sources.shapes import Beam
from sphl_core.tracing.memory import retrace
from sphl_core.tracing.tracer import trace


def test_what_was_made_before_is_not_built_again():
    one, two = (
        Lens(r1=50, thickness=5, rim=CylinderRim(10), position=place) for place in ((1, 2), [1.0, 2, 0])
    )
    assert one.parts is two.parts
    Beam().rays().origin[:] = 7
    assert not Beam().rays().origin[:, 0].any()


def test_a_trace_is_kept_until_anything_changes():
    def traced(tracer, r1=50, y=1, **options):
        return tracer(Lens(r1=r1, thickness=5, rim=CylinderRim(10)), Rays.of((-5, y)), **options)

    first = traced(retrace)
    for change in ({"r1": 60}, {"y": 2}, {"depth": 1}, {"min_power": 0.1}, {"ghosts": False}, {"budget": 5}):
        assert (
            traced(retrace, **change).end.tolist()
            == traced(trace, **change).end.tolist()
            != first.end.tolist()
        )
    assert traced(retrace) is first
    with pytest.raises(ValueError, match="read-only"):
        first.power[0] = 0
