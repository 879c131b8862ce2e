"""Builds the browser engine, the fonts and their notices while the package is built."""
