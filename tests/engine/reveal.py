"""reveal.js for tests of slide decks, fetched by name and checked against deno.lock."""

import os
import shutil
import subprocess
from pathlib import Path

from deno import find_deno_bin

ROOT = Path(__file__).parents[2]


def install_reveal(folder):
    """Install into `folder`/node_modules and return the package's folder, which holds dist/reveal.js."""
    for name in ("deno.json", "deno.lock"):
        shutil.copy(ROOT / name, folder)
    command = [find_deno_bin(), "install", "--quiet", "--frozen", "--node-modules-dir=auto"]
    subprocess.run(command, cwd=folder, env={"DENO_TLS_CA_STORE": "mozilla,system"} | os.environ, check=True)
    return folder / "node_modules/reveal.js"
