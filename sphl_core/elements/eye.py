"""An observer."""

from dataclasses import dataclass
from typing import Annotated

from sphl_core.elements.stops import Absorber
from sphl_core.facts import SIZE


@dataclass(frozen=True, kw_only=True)
class Eye(Absorber, key="eye"):
    """The pupil of an observer, `height` across. It sees the light that arrives along its `axis`."""

    height: Annotated[float, SIZE.but(label="Pupil", slider=(1, 8))] = 5.0
