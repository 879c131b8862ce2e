"""A Panel figure where no Python runs: saved as a file, or in a notebook that is only read."""

import base64
import html
import io
import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from sphl_app.web.assets import data_address
from sphl_app.web.export import Subject, export_file
from sphl_core.files.writing import write_whole

Target = str | os.PathLike[str] | IO[Any]
Bundle = tuple[dict[str, Any], dict[str, Any]]  # a notebook's output by media type, and its metadata


def save(subject: Subject, target: Target, title: str | None) -> None:
    path = Path(target) if isinstance(target, str | os.PathLike) else Path("figure")
    path = path if path.suffix else path.with_suffix(".html")
    with TemporaryDirectory() as folder:
        export_file([subject], made := Path(folder, path.name))
        content = made.read_bytes()
    if title and path.suffix.lower() == ".html":
        heading = f"<title>{html.escape(title)}</title>".encode()
        content = re.sub(rb"<title>.*?</title>", lambda _: heading, content, count=1)
    if isinstance(target, str | os.PathLike):
        write_whole(path, content)
    else:
        target.write(content.decode() if isinstance(target, io.TextIOBase) else content)


def with_still(live: Bundle | None, png: bytes, description: str) -> Bundle:
    """Most readers of notebooks prefer HTML to a picture, so the HTML has one too, until its scripts run."""
    data, metadata = live or ({}, {})
    if png:
        data = {"text/plain": description, "image/png": base64.b64encode(png).decode()} | data
    if png and "text/html" in data:
        data["text/html"] = (
            "<style>.sphl-still:has(~ * [data-root-id] > *) { display: none !important; }</style>"
            f'<img class="sphl-still" alt="{html.escape(description)}" '
            f'src="{data_address("image/png", png)}">'
            f"{data['text/html']}"
        )
    return data, metadata
