"""The files of the browser engine, as a page or an export needs them."""

import gzip
import hashlib
import io
import tarfile
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import sphl_core
import sphl_static

STATIC = Path(sphl_static.__file__).parent
BUILT = STATIC / "built"
CORE = Path(sphl_core.__file__).parent


@cache
def engine_files() -> dict[str, bytes]:
    """Gzipped bytes by content-hashed name. Empty if the engine was not built."""
    return dict(_parts().values())


def engine_manifest() -> dict[str, str] | None:
    """The name of each engine file by its role, or None if the engine was not built."""
    return {role: name for role, (name, _) in _parts().items()} or None


def engine_problem() -> str | None:
    """What to tell the user if the engine was not built."""
    if _parts():
        return None
    report = BUILT / "problem.txt"
    reason = f"\n{report.read_text('utf-8')}" if report.exists() else ""
    return (
        "This installation has no browser engine, so figures are computed on the server and live files "
        f"cannot be exported. To build it, install again where PyPI and npm can be reached.{reason}"
    )


def _notice(title: str, package: str) -> str:
    installed = distribution(package)
    text = installed.read_text("licenses/LICENSE.txt") or ""
    return f"==== {title} {installed.version} ====\n\n{text.strip()}\n\n"


@cache
def notices() -> str:
    """The license notices of the third-party code and fonts that a page or an export carries."""
    built = BUILT / "NOTICES.txt"
    return (
        "SphL Explorer includes the following software and fonts, each under its own license.\n\n"
        + _notice("BokehJS", "bokeh")
        + _notice("Panel", "panel")
        # Their scripts bundle other libraries, whose notices are not in their wheels.
        + f"{(STATIC / 'bundled-notices.txt').read_text('utf-8')}\n"
        + (built.read_text("utf-8") if built.exists() else "")
    )


@cache
def _parts() -> dict[str, tuple[str, bytes]]:
    parts = {path.stem: path.read_bytes() for path in sorted(BUILT.glob("engine/*.gz"))}
    if not parts:
        return {}
    parts["worker"] = gzip.compress((STATIC / "js/engine/worker.js").read_bytes(), mtime=0)
    parts["core"] = gzip.compress(_tar(CORE), mtime=0)
    # Some hosts send a .gz file with Content-Encoding, and the browser would then unpack it before we do.
    return {
        role: (f"{role}-{hashlib.sha256(data).hexdigest()[:16]}.bin", data) for role, data in parts.items()
    }


def _tar(package: Path) -> bytes:
    """The package as installed now, with no dates or owners, so that equal files give an equal hash."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for path in sorted(filter(Path.is_file, package.rglob("*"))):
            name = path.relative_to(package.parent)
            if not any(part == "__pycache__" or part.startswith(".") for part in name.parts):
                data = path.read_bytes()
                entry = tarfile.TarInfo(name.as_posix())
                entry.size = len(data)
                archive.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()
