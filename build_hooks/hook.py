"""The hatch build hook."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class EngineHook(BuildHookInterface):  # type: ignore[type-arg]  # its parameters differ between releases
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # Hatch loads this file alone, not as part of its package.
        sys.path.insert(0, self.root)
        from build_hooks.build import build

        for problem in build(Path(self.root)):
            self.app.display_warning(problem)
