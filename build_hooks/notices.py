"""Gathers the license notices of everything in the engine and of the fonts."""

import json
from pathlib import Path

from build_hooks.workshop import Workshop

FONT_LICENSES = {
    "Inter": "inter-ui/LICENSE.txt",
    "Charis SIL": "@fontsource/charis-sil/LICENSE",
    "STIX Two Math": "@fontsource/stix-two-math/LICENSE",
}
# NumPy's wheel has notices for numpy.random and for x86 code, and the engine holds neither.
NOT_SHIPPED = {"random", "x86-simd-sort", "svml"}


def write_notices(workshop: Workshop, out: Path) -> None:
    version = json.loads((workshop.npm / "pyodide/package.json").read_bytes())["version"]
    # Pyodide's npm package carries no notices, so licenses/ has them for it and for what it links.
    runtime = sorted((workshop.root / "build_hooks/licenses").glob("*.txt"))
    sections = [(f"{path.stem} (in Pyodide {version})", path) for path in runtime]

    for folder in sorted(workshop.wheels.glob("*.dist-info/licenses")):
        package = folder.parent.stem.replace("-", " ")
        for path in sorted(filter(Path.is_file, folder.rglob("*"))):
            inside = path.relative_to(folder)
            if NOT_SHIPPED.isdisjoint(inside.parts):
                sections.append((f"{package}: {inside.as_posix()}", path))

    sections += [(f"{font} (font)", workshop.npm / path) for font, path in FONT_LICENSES.items()]
    text = "".join(f"==== {title} ====\n\n{path.read_text('utf-8').strip()}\n\n" for title, path in sections)
    (out / "NOTICES.txt").write_bytes(text.encode())
