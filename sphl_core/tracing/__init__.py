"""The tracer and the ray tree that it returns."""
