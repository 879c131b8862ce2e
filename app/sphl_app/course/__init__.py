"""A folder for each chapter, with its `lesson.md` and a file for each of its figures.

Its `__init__.py` gives the `TITLE` that menus show, and the `PLACE` that chapters are sorted by.
"""

import importlib
import pkgutil

_FOLDERS = {
    each.name: importlib.import_module(f"{__name__}.{each.name}") for each in pkgutil.iter_modules(__path__)
}
CHAPTERS: dict[str, str] = {
    name: _FOLDERS[name].TITLE for name in sorted(_FOLDERS, key=lambda name: _FOLDERS[name].PLACE)
}
