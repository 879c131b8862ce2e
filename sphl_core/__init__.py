"""A tracer of polarized light through lenses built from primitives."""
