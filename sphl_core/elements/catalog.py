"""The classes that a scene file can hold, by the names that it gives them."""

from sphl_core.elements.blocks import Block, CylindricalLens, Prism, Wedge
from sphl_core.elements.custom import CustomSolid
from sphl_core.elements.design import CementedGroup
from sphl_core.elements.ideal import Diffuser, Polarizer, ThinLens, WavePlate
from sphl_core.elements.lens import ConeRim, CylinderRim, Lens
from sphl_core.elements.mirror import BeamSplitter, Mirror
from sphl_core.elements.placed import Placed
from sphl_core.elements.round import Ball, Rod
from sphl_core.elements.stops import Absorber, Aperture, Screen, Slits
from sphl_core.geometry.primitives import Cone, Conic, Cylinder, HalfSpace, Primitive, Sphere

ELEMENTS: dict[str, type[Placed]] = {
    "lens": Lens,
    "cemented_group": CementedGroup,
    "cylindrical_lens": CylindricalLens,
    "ball": Ball,
    "rod": Rod,
    "block": Block,
    "wedge": Wedge,
    "prism": Prism,
    "custom_solid": CustomSolid,
    "thin_lens": ThinLens,
    "mirror": Mirror,
    "beam_splitter": BeamSplitter,
    "polarizer": Polarizer,
    "wave_plate": WavePlate,
    "diffuser": Diffuser,
    "absorber": Absorber,
    "aperture": Aperture,
    "slits": Slits,
    "screen": Screen,
}

RIMS: dict[str, type[CylinderRim | ConeRim]] = {"cylinder": CylinderRim, "cone": ConeRim}

PRIMITIVES: dict[str, type[Primitive]] = {
    "half_space": HalfSpace,
    "sphere": Sphere,
    "cylinder": Cylinder,
    "cone": Cone,
    "conic": Conic,
}
