"""`python -m build_hooks` builds into the checkout without installing."""

import sys
from pathlib import Path

from build_hooks.build import build

sys.exit("\n".join(build(Path(__file__).parents[1])) or 0)
