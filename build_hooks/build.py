"""Fills `sphl_static/built`, part by part, from a cache or from the pinned packages."""

import hashlib
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from build_hooks import engine, notices
from build_hooks.workshop import BuildError, Workshop

Recipe = Callable[[Workshop, Path], None]


def build(root: Path) -> list[str]:
    """Build every part that can be built, and return a message for each that cannot."""
    hooks = root / "build_hooks"
    pins = [root / "deno.lock", *hooks.glob("*.*"), *hooks.glob("licenses/*")]
    # The notices come first: nothing is shipped without them.
    parts: list[tuple[str, Recipe, list[Path]]] = [
        ("license notices", notices.write_notices, pins),
        ("fonts", _write_fonts, pins),
        ("browser engine", engine.write_engine, pins),
        (
            "bytecode of the physics and the figures",
            engine.write_core_bytecode,
            [*pins, *engine.core_sources(root)],
        ),
    ]
    problems = []
    with tempfile.TemporaryDirectory(prefix="sphl-build-") as scratch:
        workshop = Workshop(root, Path(scratch))
        staged = workshop.folder("built")
        for name, recipe, inputs in parts:
            try:
                folder = _cached(_fingerprint(name, root, inputs), recipe, workshop)
            except BuildError as error:
                problems.append(f"The build stopped at the {name}. {error}")
                (staged / "problem.txt").write_text(problems[0], encoding="utf-8")
                break
            shutil.copytree(folder, staged, dirs_exist_ok=True)
        built = root / "static/sphl_static/built"
        shutil.rmtree(built, ignore_errors=True)
        shutil.copytree(staged, built)
    return problems


def _write_fonts(workshop: Workshop, out: Path) -> None:
    # In its own process, because fontTools is in the workshop and not in this environment.
    workshop.run(sys.executable, "-m", "build_hooks.fonts", workshop.npm, out / "fonts")


def _fingerprint(name: str, root: Path, inputs: Iterable[Path]) -> str:
    digest = hashlib.sha256(name.encode())
    for path in sorted(filter(Path.is_file, inputs)):
        digest.update(path.relative_to(root).as_posix().encode() + b"\0" + path.read_bytes() + b"\0")
    return digest.hexdigest()[:24]


def _cached(key: str, recipe: Recipe, workshop: Workshop) -> Path:
    """The folder that `recipe` fills, made now unless an earlier build left it."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "sphl-explorer"
    if os.path.isdir(cache / key):  # noqa: PTH112  (Path.is_dir raises in an unreadable home)
        return cache / key
    made = workshop.folder(key)
    recipe(workshop, made)
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as partial:
            # Renamed into place, so that no build sees half an entry.
            shutil.copytree(made, Path(partial, key)).rename(cache / key)
    except OSError:
        pass  # A read-only home, or another build was first. Either way `made` serves.
    return made
