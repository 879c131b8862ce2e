"""Pages, the server, exports and the Panel component. Nothing here runs in the browser."""
