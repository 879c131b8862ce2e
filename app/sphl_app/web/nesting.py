"""Writes nested CSS out flat, because Safari reads nesting only from 16.5 on."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from tinycss2 import parse_blocks_contents, parse_stylesheet, serialize

_GROUPS = ("media", "container", "supports")


def flat(css: str) -> str:
    return "\n".join(_rules(parse_stylesheet(css, skip_comments=True, skip_whitespace=True), []))


def _rules(nodes: Sequence[Any], selectors: list[str]) -> Iterator[str]:
    for declared, run in groupby(nodes, lambda node: node.type == "declaration"):
        if declared:
            yield f"{', '.join(selectors)} {{ {' '.join(f'{node.serialize()};' for node in run)} }}"
            continue
        for rule in run:
            if rule.type == "error":
                raise ValueError(f"A style sheet has a fault on line {rule.source_line}: {rule.message}")
            if rule.type == "qualified-rule":
                yield from _inside(rule, _resolved(rule.prelude, selectors))
            elif rule.lower_at_keyword in _GROUPS:
                yield f"@{rule.at_keyword}{serialize(rule.prelude)}{{"
                yield from _inside(rule, selectors)
                yield "}"
            else:
                yield rule.serialize()


def _inside(rule: Any, selectors: list[str]) -> Iterator[str]:
    return _rules(parse_blocks_contents(rule.content, skip_comments=True, skip_whitespace=True), selectors)


def _resolved(prelude: Sequence[Any], parents: list[str]) -> list[str]:
    """`&` means `:is(parents)`, in what it matches and in its specificity."""
    parts = groupby(prelude, lambda token: token == ",")
    selectors = [serialize(tokens).strip() for comma, tokens in parts if not comma]
    if not parents:
        return selectors
    parent = f":is({', '.join(parents)})"
    return [each.replace("&", parent) if "&" in each else f"{parent} {each}" for each in selectors]
