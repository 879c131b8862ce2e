"""Scene files and reports of a trace."""
