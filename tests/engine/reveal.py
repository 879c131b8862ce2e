"""reveal.js for tests of slide decks, fetched as the build fetches its packages."""

from pathlib import Path

from build_hooks.workshop import Workshop

ROOT = Path(__file__).parents[2]


def install_reveal(folder):
    """Install into `folder`/node_modules and return the package's folder, which holds dist/reveal.js."""
    return Workshop(ROOT, folder).npm / "reveal.js"
