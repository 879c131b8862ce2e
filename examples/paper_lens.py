"""The example lens of the SphL paper, and one ray for each of its three events."""

from sphl_core import paper

lens = (
    paper.BiconvexLensBuilder()
    .set_axis((1, 0, 0))
    .set_center((0, 0, 0))
    .set_front_radius(200)
    .set_back_radius(400)
    .set_width(50)
    .set_inner_material(1.5)
    .set_outer_material(1.0)
    .set_rim(paper.cone_rim(vertex_distance=100, angle=30, opaque=True))
    .build()
)

result = paper.trace_ray(paper.LinearRay(origin=(-100, 5, 0)), lens, depth=5, epsilon=1e-9)
print("Near the axis:", result.name)
for k, ray in enumerate(lens.outputs.rays):
    print(f"  Out{k}: intensity {ray.intensity:.3e}, phase jump {ray.phase_jump:.0f} degrees")

result = paper.trace_ray(paper.LinearRay(origin=(-100, 30, 0)), lens, depth=5)
print("Near the edge:", result.name, "at ({:.3f}, {:.3f}, {:.3f})".format(*lens.rim.point))

clear = paper.BiconvexLensBuilder(
    front_radius=200, back_radius=400, width=50, inner_material=1.5, rim=paper.cone_rim(100, 30, opaque=False)
).build()
result = paper.trace_ray(paper.LinearRay(origin=(-100, 30, 0), x_axis=(0, 1, 1)), clear, depth=5)
print("With a clear rim:", result.name)
for name, ray in zip("sp", clear.tir.rays, strict=True):
    print(f"  {name}: intensity {ray.intensity:.3f}, phase jump {ray.phase_jump:.1f} degrees")
