"""Panel's style sheets and Tabulator, which Panel would otherwise ask another host for."""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path

FOLDER = "static/extensions/panel/"  # where Panel looks for them, from the page
_TABULATOR = "bundled/datatabulator/tabulator-tables*/dist"
_WANTED = (
    "css/*.css",
    "bundled/theme/*.css",
    f"{_TABULATOR}/css/tabulator_simple.min.css",
    f"{_TABULATOR}/js/tabulator.min.js",
)


@cache
def panel_files() -> dict[str, Path]:
    dist = Path(str(distribution("panel").locate_file("panel/dist")))
    return {FOLDER + path.relative_to(dist).as_posix(): path for each in _WANTED for path in dist.glob(each)}
