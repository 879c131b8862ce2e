"""A request in, a frame out: the same on the server and in the browser."""
