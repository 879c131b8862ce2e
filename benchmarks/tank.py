"""python benchmarks/tank.py: the pictures a second at which the ripple tank plays in a live offline file."""

import subprocess
import sys
import tempfile
from pathlib import Path

from harness import chromium, live_figure

# The first seconds are left out: the browser compiles hot code in them.
PLAY = """async (root) => {
  const wait = (seconds) => new Promise((done) => setTimeout(done, 1000 * seconds));
  await wait(2);
  const start = performance.now(), first = Number(root.dataset.frame);
  await wait(3);
  return (Number(root.dataset.frame) - first) * 1000 / (performance.now() - start);
}"""
CASES = [
    "setup=slits",
    "setup=open send=pulse",
    "setup=block rays=true",
    "setup=lens view=intensity",
    "setup=lens wavelength=400 index=1.7",  # the finest grid
]

with tempfile.TemporaryDirectory() as folder, chromium() as browser:
    print("| settings | pictures/s |\n|---|---|")
    for case in sys.argv[1:] or CASES:
        file = Path(folder, "tank.html")
        export = [sys.executable, "-m", "sphl_app", "export", "ripple-tank", *case.split(), "-o", str(file)]
        subprocess.run(export, check=True, stdout=subprocess.DEVNULL)
        page = browser.new_page(viewport={"width": 1280, "height": 900}, offline=True)
        page.set_default_timeout(120_000)
        print(f"| `{case}` | {live_figure(page, file.as_uri()).evaluate(PLAY):.0f} |", flush=True)
        page.close()
