"""Turns a zip of sources into a zip of bytecode. Runs inside Pyodide."""

import importlib.util
import marshal
import zipfile
from contextlib import suppress

# The flags of a hash-based .pyc file (PEP 552).
UNCHECKED, CHECKED = 0b01, 0b11


def compile_archive(source_path: str, target_path: str, placement: str) -> None:
    """With `alone` bytecode replaces each source. With `beside` it is a cache for sources that come later."""
    with zipfile.ZipFile(source_path) as sources, zipfile.ZipFile(target_path, "w") as target:
        for name in sources.namelist():
            data = sources.read(name)
            if placement == "beside":
                # A module in the middle of an edit must not cost the others their cache.
                with suppress(SyntaxError):
                    target.writestr(importlib.util.cache_from_source(name), _pyc(name, data, CHECKED, 0))
            elif name.endswith(".py"):
                # Level 2 drops docstrings, which Pyodide's own modules read.
                level = 0 if name.startswith(("pyodide/", "_pyodide/")) else 2
                target.writestr(name + "c", _pyc(name, data, UNCHECKED, level))
            else:
                target.writestr(name, data)


def _pyc(name: str, source: bytes, flags: int, level: int) -> bytes:
    code = compile(source, name, "exec", dont_inherit=True, optimize=level)
    header = importlib.util.MAGIC_NUMBER + flags.to_bytes(4, "little") + importlib.util.source_hash(source)
    return header + marshal.dumps(code)
