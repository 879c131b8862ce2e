"""The explorer's command line, server, pages and exports."""
