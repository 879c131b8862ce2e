"""An observer."""

from dataclasses import dataclass
from typing import Annotated

from sphl_core.elements.stops import Absorber
from sphl_core.elements.thin import past
from sphl_core.facts import SIZE
from sphl_core.geometry.primitives import Sphere
from sphl_core.geometry.shapes import Box, Patch
from sphl_core.tracing.interactions import Absorb
from sphl_core.tracing.scene import Part, Sheet


@dataclass(frozen=True, kw_only=True)
class Eye(Absorber, key="eye"):
    """A pupil, `height` across, on an opaque ball. It sees the light that arrives along its `axis`.

    Its faces are named "pupil" and "ball".
    """

    height: Annotated[float, SIZE.but(label="Pupil", slider=(1, 8))] = 5.0

    def _build(self) -> tuple[Part, ...]:
        frame, radius, depth = self.frame, 1.5 * self.height, 2**0.5 * self.height  # so it meets the pupil
        box = Box(frame, (0.0, -radius, -radius), (depth + radius, radius, radius))
        ball = Patch(Sphere(frame.point(depth), radius), (past(frame, frame.x, 0),), "ball", box)
        return self._flat("pupil", Absorb()), Sheet(ball, Absorb())
