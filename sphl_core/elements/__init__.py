"""What a scene is composed of: lenses, other optical elements and sources."""
