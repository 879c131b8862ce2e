"""The paper's call for one ray and one lens, as a walk down the tracer's tree."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from sphl_core import checks
from sphl_core.analysis.transport import carried, turned
from sphl_core.checks import Vector
from sphl_core.errors import SphlError
from sphl_core.geometry.shapes import Body
from sphl_core.light.materials import Material
from sphl_core.paper.boundary import clear_index, s_and_p
from sphl_core.paper.events import OutputHandler, Result, RimHandler, TirHandler
from sphl_core.paper.record import LinearRay, linear_parts, to_rays
from sphl_core.tracing.scene import Element, Scene, Solid
from sphl_core.tracing.tracer import trace
from sphl_core.tracing.tree import Event, Fate, RayTree


@dataclass(eq=False)
class LensData:
    """A lens, or any element that is one solid, in its medium and with its own handlers.

    The standard handlers `outputs`, `tir` and `rim` hold the events of the last trace. A function set as
    `on_output`, `on_tir` or `on_rim` is called in place of one. `tree` is the tracer's whole tree for the
    last ray, and `error` is the reason for a DATA_ERROR.
    """

    element: Element
    outer_material: Material = 1.0
    on_output: Callable[[LinearRay], object] | None = None
    on_tir: Callable[[LinearRay, LinearRay], object] | None = None
    on_rim: Callable[[LinearRay, Vector], object] | None = None
    outputs: OutputHandler = field(default_factory=OutputHandler, init=False)
    tir: TirHandler = field(default_factory=TirHandler, init=False)
    rim: RimHandler = field(default_factory=RimHandler, init=False)
    tree: RayTree | None = field(default=None, init=False, repr=False)
    error: str | None = field(default=None, init=False)


def trace_ray(ray: LinearRay, lens: LensData, depth: int, epsilon: float = 0.0) -> Result:
    """Give the lens's handlers the outputs Out₀ to Out_depth of a ray, and return the last event.

    The trace stops early at an opaque rim, at total reflection, or when the ray within the lens has less
    intensity than `epsilon`. Outputs are not followed, even if they would meet the lens again.
    """
    if not isinstance(lens, LensData):
        raise SphlError(
            f"lens must come from a builder or be LensData(element), not a {type(lens).__name__}."
        )
    for handler in (lens.outputs, lens.tir, lens.rim):
        handler.reset()
    lens.tree = lens.error = None
    try:
        scene = Scene(
            [lens.element], [], lens.outer_material, depth, checks.number("epsilon", epsilon, 0, 1e30)
        )
        solid, *others = lens.element.parts
        if others or not isinstance(solid, Solid) or not isinstance(ray, LinearRay):
            raise SphlError("trace_ray takes a LinearRay and an element that is one solid.")
        for material in (solid.material, lens.outer_material):
            clear_index(material, ray.wavelength)
        lens.tree = tree = trace(scene, to_rays(ray))
    except SphlError as error:
        lens.error = str(error)
        return Result.DATA_ERROR
    if ray.intensity < epsilon or not len(tree):
        return Result.NO_ENERGY
    if tree.fate[0] == Fate.ESCAPED:
        return Result.NO_INTERSECTION
    return _walk(tree, ray, lens, solid.shape, scene.depth)


def _walk(tree: RayTree, ray: LinearRay, lens: LensData, body: Body, depth: int) -> Result:
    """`ray` is the record of `row`, with the X that the incident ray's has been carried to."""
    row: int | None = 0
    inside = bool(body.contains((tree.start[0] + tree.end[0]) / 2))
    for _ in range(depth + 1):
        if row is None or tree.fate[row] in (Fate.CUT, Fate.ESCAPED):
            return Result.NO_ENERGY
        if tree.event[row] == Event.ABSORBED:
            hit = linear_parts(ray, tree.field[row])[0]
            _either(lens.on_rim, lens.rim)(hit, tuple(tree.end[row].tolist()))
            return Result.RIM
        children = {bool(tree.reflected[each]): int(each) for each in np.flatnonzero(tree.parent == row)}
        if tree.event[row] == Event.TOTAL_REFLECTION:
            back = children[True]
            parts = s_and_p(_carrier(ray, tree, back), tree.field[back], _normal(body, tree, row))
            _either(lens.on_tir, lens.tir)(*parts)
            return Result.TIR
        out = children.get(not inside)
        output = (
            _dark(ray, body, tree, row)
            if out is None
            else linear_parts(_carrier(ray, tree, out), tree.field[out])[0]
        )
        _either(lens.on_output, lens.outputs)(output)
        row, inside = children.get(inside), True
        ray = ray if row is None else _carrier(ray, tree, row)
    return Result.SUCCESS


def _either(own: Callable[..., object] | None, standard: Callable[..., object]) -> Callable[..., object]:
    return standard if own is None else own


def _carrier(parent: LinearRay, tree: RayTree, row: int) -> LinearRay:
    return replace(
        parent,
        origin=tuple(tree.start[row]),
        direction=tuple(tree.direction[row]),
        x_axis=tuple(carried(np.array(parent.x_axis), tree, [int(tree.parent[row]), row])),
        optical_path=tree.optical_path[row],
    )


def _dark(ray: LinearRay, body: Body, tree: RayTree, row: int) -> LinearRay:
    """A reflection of no power, as at Brewster's angle: the tree leaves it out, but it is still Out₀."""
    old, normal = tree.direction[row], np.array(_normal(body, tree, row))
    new = old - 2 * (old @ normal) * normal
    x_axis = turned(np.array(ray.x_axis), old, new, reflected=True)
    line = tuple(tree.end[row]), tuple(new), tuple(x_axis)
    return LinearRay(*line, 0.0, ray.wavelength, ray.source_id, tree.end_path[row])


def _normal(body: Body, tree: RayTree, row: int) -> Vector:
    line = tree.start[row], tree.direction[row]
    crossings = [each for face in body.faces for each in face.primitive.crossings(*line)]
    return min(crossings, key=lambda each: abs(each.distance - tree.length[row])).normal
