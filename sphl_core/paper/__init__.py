"""The lens library in the terms of Debelov and Dolgov's SphL paper (GraphiCon 2021, CEUR-WS Vol-3027)."""

from sphl_core.paper.boundary import fresnel
from sphl_core.paper.builders import (
    BiconcaveLensBuilder,
    BiconvexLensBuilder,
    ConcaveConvexLensBuilder,
    ConvexConcaveLensBuilder,
    PlanoConcaveLensBuilder,
    PlanoConvexLensBuilder,
    cone_rim,
    cylinder_rim,
)
from sphl_core.paper.events import Result
from sphl_core.paper.record import LinearRay, from_rays, to_rays
from sphl_core.paper.single_ray import LensData, trace_ray

__all__ = [
    "BiconcaveLensBuilder",
    "BiconvexLensBuilder",
    "ConcaveConvexLensBuilder",
    "ConvexConcaveLensBuilder",
    "LensData",
    "LinearRay",
    "PlanoConcaveLensBuilder",
    "PlanoConvexLensBuilder",
    "Result",
    "cone_rim",
    "cylinder_rim",
    "fresnel",
    "from_rays",
    "to_rays",
    "trace_ray",
]
