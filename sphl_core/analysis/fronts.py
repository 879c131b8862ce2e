"""What a traced wavefront's rays do not carry one by one: its route, its foci, and a smooth optical path."""

from __future__ import annotations

import zlib
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

import numpy as np

from sphl_core.analysis.launch import Mesh, cell_size
from sphl_core.analysis.planes import Crossings
from sphl_core.analysis.wavefronts import Cells, Tubes, places, tubes_of, whole_cells
from sphl_core.arrays import Bools, Floats, Ints
from sphl_core.elements.grating import DiffractionGrating
from sphl_core.elements.ideal import ThinLens
from sphl_core.geometry.primitives import Conic, HalfSpace, Primitive
from sphl_core.tracing.scene import Scene, Sheet
from sphl_core.tracing.tree import Event, RayTree

PAST = 1e-6  # mm: a focus on a surface counts as lying this far before it, so that it is counted once
_DEGREE = {1: 10, 2: 6}  # of the polynomial that mends a path, by the mesh's dimensions


def can_focus(scene: Scene) -> bool:
    """Whether there is anything but flat sheets that leave a wavefront's curvature alone."""
    return any(
        isinstance(element, ThinLens | DiffractionGrating)
        or not (isinstance(part, Sheet) and _flat(part.shape.surface))
        for element in scene.elements
        for part in element.parts
    )


def _flat(surface: Primitive) -> bool:
    return isinstance(surface, HalfSpace) or (isinstance(surface, Conic) and surface.radius is None)


def routes(tree: RayTree, start: int = 1) -> Ints:
    """Like `tree.path`, but a hash of the faces and branches, which is the same in any trace and not 0."""
    names = [zlib.crc32(f"{each.element} {each.name}".encode()) for each in tree.surfaces]
    _, first = np.unique(tree.path, return_index=True)
    found = np.full(len(first), start, np.intp)
    for number, row in enumerate(first.tolist()):  # a path's number is above its parent's
        if (parent := tree.parent[row]) >= 0:
            step = names[tree.face[parent]], int(tree.reflected[row]), int(tree.branch[row])
            found[number] = hash((int(found[tree.path[parent]]), *step))
    return found[tree.path]


def determinant(square: Floats) -> Floats:
    """Of matrices of one or two rows."""
    if square.shape[1] == 1:
        return square[:, 0, 0]
    return np.asarray(square[:, 0, 0] * square[:, 1, 1] - square[:, 0, 1] * square[:, 1, 0])


def sides(corners: Floats) -> Floats:
    return corners[:, 1:] - corners[:, :1]


@dataclass(eq=False)
class Front:
    """A mesh of rays where it crosses a plane. A finer part of a front shares the `mends` of the whole."""

    scene: Scene
    mesh: Mesh
    hits: Crossings
    mends: dict[int, Floats] = field(default_factory=dict)  # by route

    @cached_property
    def cells(self) -> Cells:
        return whole_cells(self.mesh, self.hits)

    @cached_property
    def routes(self) -> Ints:
        """Of every segment of the tree."""
        return routes(self.hits.tree)

    @cached_property
    def rows(self) -> Ints:
        """Of the tree, at the corners of each tube."""
        return self.hits.row[self.cells.ends]

    @cached_property
    def route(self) -> Ints:
        return self.routes[self.rows[:, 0]]

    @cached_property
    def kind(self) -> Ints:
        return self.kind_of(self.rows[:, 0])

    def kind_of(self, rows: Ints) -> Ints:
        """Only light of one polarized part that lands on one side can interfere."""
        tree = self.hits.tree
        part = tree.root[rows] % (len(tree.rays) // len(self.mesh.nodes))
        return np.asarray(2 * part + (tree.direction[rows] @ np.array(self.hits.frame.x) > 0))

    @cached_property
    def power(self) -> Floats:
        """Of each tube."""
        shares = len(self.mesh.nodes) * self.mesh.shares[self.cells.cell]
        return np.asarray(shares * self.hits.power[self.cells.ends].mean(1))

    @cached_property
    def tubes(self) -> Tubes:
        """With a quarter turn of phase lost at each focal line."""
        cut = tubes_of(self.mesh, self.hits, self.cells)
        if not can_focus(self.scene):
            return cut
        turns = np.array([1, -1j, -1, 1j])[self.focal_lines % 4]
        return cut._replace(optical_path=self.path[self.cells.ends], field=cut.field * turns[:, None, None])

    @cached_property
    def pinched(self) -> Bools:
        """Which tubes have shrunk to a hundredth of their width at the last surface."""
        before = np.linalg.norm(sides(self.hits.tree.start[self.rows]), axis=2).prod(1)
        size = cell_size(places(self.mesh, self.hits)[0][self.cells.ends])
        return np.asarray(size < 0.01 ** self.mesh.nodes.shape[1] * before)

    def rim(self, route: int, kind: int) -> tuple[Bools, float]:
        """The cells that a route lights only in part, which make no tubes, and its power in them."""
        hits, mesh = self.hits, self.mesh
        mine = (self.routes[hits.row] == route) & (self.kind_of(hits.row) == kind)
        node = hits.tree.root[hits.row[mine]] // (len(hits.tree.rays) // len(mesh.nodes))
        power = np.bincount(node, hits.power[mine], len(mesh.nodes))[mesh.cells]
        torn = np.asarray(power.any(1) & ~power.all(1))
        return torn, float(len(mesh.nodes) * mesh.shares[torn] @ power[torn].mean(1))

    def handedness(self, corners: Floats, which: Bools) -> Floats:
        """The sign of some tubes' size in any coordinates, which changes where the front folds over."""
        nodes = self.mesh.nodes[self.mesh.cells[self.cells.cell[which]]]
        return np.sign(determinant(sides(corners)) * determinant(sides(nodes)))

    @cached_property
    def focal_lines(self) -> Ints:
        """How often each tube has shrunk to nothing across one direction. Curved stretches add none."""
        tree, rows = self.hits.tree, self.rows
        count, tube = np.zeros(len(rows), np.intp), np.arange(len(rows))
        length = self.hits.distance[self.cells.ends[:, 0]]
        while len(rows):
            # Paths that branched from one another share their earlier stretches.
            key = rows[:, 0].astype(np.int64) * len(tree) + rows[:, 1]
            _, first, copy = np.unique(key, return_index=True, return_inverse=True)
            roots = _crossovers(tree, rows[first])[:, copy]
            count[tube] += ((roots > PAST) & (roots <= length + PAST)).sum(0)
            rows = tree.parent[rows].astype(np.intp)
            straight = ((rows >= 0) & (tree.event[rows] != Event.BENT)).all(1)
            rows, tube = rows[straight], tube[straight]
            length = tree.length[rows[:, 0]]
        return count

    @cached_property
    def path(self) -> Floats:
        """Each ray's optical path. Behind an ideal lens it is mended to that of a wave along the rays.

        No one delay at each point of a lens images every distance perfectly, so the traced delay disagrees
        with the traced directions unless the light arrives parallel. The rays decide.
        """
        hits, tree, path = self.hits, self.hits.tree, self.hits.optical_path
        lenses = [place for place, each in enumerate(self.scene.elements) if isinstance(each, ThinLens)]
        if not lenses:
            return path
        at_lens = np.isin(tree.element, lenses)
        behind = tree.inherited((tree.parent >= 0) & at_lens[tree.parent])[hits.row]
        nodes = self.mesh.nodes[tree.root[hits.row] // (len(tree.rays) // len(self.mesh.nodes))]
        route = self.routes[hits.row]
        names, which = np.unique(route, return_inverse=True)
        for name in names[np.argsort(-np.bincount(which, hits.power * behind))[:8]].tolist():
            if (mine := behind & (route == name)).any():
                if name not in self.mends and (self.route == name).any():
                    self.mends[name] = self._fitted(name, nodes, at_lens)
                if name in self.mends:
                    path[mine] -= _terms(nodes[mine]) @ self.mends[name]
        return path

    def mend(self) -> Floats:
        """Fills in `mends`, which must be fitted on the whole front before a part of it uses them."""
        return self.path

    def _fitted(self, route: int, nodes: Floats, at_lens: Bools) -> Floats:
        """The polynomial over the source by which the path runs ahead of the integral of its slopes."""
        hits, tree, ends = self.hits, self.hits.tree, self.cells.ends[self.route == route]
        ends = ends[:: len(ends) // 700 * 2 + 1]
        (place, slope), path = places(self.mesh, hits), hits.optical_path
        one, other = ends.ravel(), np.roll(ends, 1, 1).ravel()
        step = place[one] - place[other]
        excess = path[one] - path[other] - ((slope[one] + slope[other]) * step).sum(1) / 2
        # Rays that graze the plane land far apart, and their integral is poor.
        weight = 1 / (1e-8 + np.linalg.norm(step, axis=1) * ((slope[one] - slope[other]) ** 2).sum(1))
        terms = _terms(nodes[one])
        rises = (terms - _terms(nodes[other])) * weight[:, None]
        mend: Floats = np.linalg.lstsq(rises, excess * weight, rcond=1e-10)[0]
        rows, off_center = hits.row[one], np.zeros(len(one))
        while (rows >= 0).all():
            if at_lens[rows[0]]:
                center = getattr(self.scene.elements[tree.element[rows[0]]], "position", 0)
                off_center += ((tree.end[rows] - center) ** 2).sum(1)
            rows = tree.parent[rows]
        mend[0] -= terms[off_center.argmin()] @ mend  # the traced delay is right at the lens's center
        return mend


def _terms(nodes: Floats) -> Floats:
    degree = _DEGREE[nodes.shape[1]]
    powers = np.array(
        [each for each in product(range(degree + 1), repeat=nodes.shape[1]) if sum(each) <= degree]
    )
    tables = [
        np.vander(each, degree + 1, True)[:, power] for each, power in zip(nodes.T, powers.T, strict=True)
    ]
    return np.asarray(np.prod(tables, axis=0))


def _crossovers(tree: RayTree, rows: Ints) -> Floats:
    """How far along their first rays tubes have no size: (1 or 2, tubes), and not finite for never."""
    start, direction = tree.start[rows], tree.direction[rows]
    axis, offset = direction[:, 0], sides(start)
    with np.errstate(divide="ignore", invalid="ignore"):
        forward = direction[:, 1:] / np.einsum("nci,ni->nc", direction[:, 1:], axis)[..., None]
        offset = offset - forward * np.einsum("nci,ni->nc", offset, axis)[..., None]
        spread = forward - axis[:, None]
        spread *= np.linalg.norm(spread, axis=2, keepdims=True) > 1e-12  # or it is rounding
        if rows.shape[1] == 2:
            return np.asarray(-(offset * spread).sum(2) / (spread * spread).sum(2)).T
        turned_offset, turned_spread = np.cross(axis, offset[:, 0]), np.cross(axis, spread[:, 0])
        a, c = (turned_spread * spread[:, 1]).sum(1), (turned_offset * offset[:, 1]).sum(1)
        b = (turned_offset * spread[:, 1] + turned_spread * offset[:, 1]).sum(1)
        q = -(b + np.copysign(np.sqrt(np.maximum(b * b - 4 * a * c, 0)), b)) / 2
        return np.array([q / a, np.where(b * b > 4 * a * c, c / q, q / a)])
