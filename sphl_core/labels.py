"""The check on names, titles and captions."""

import re

from sphl_core.errors import SphlError


def check_text(name: str, value: object, longest: int = 200) -> str:
    """Text of at most `longest` characters that can be written as UTF-8."""
    if not isinstance(value, str):
        raise SphlError(f"{name} must be text, not {value!r}.")
    if len(value) > longest:
        raise SphlError(f"{name} can have {longest:,} characters, not {len(value):,}.")
    if re.search("[\ud800-\udfff]", value):
        raise SphlError(f"{name} holds half of a Unicode surrogate pair, which is no character.")
    return value
