"""A chapter: Markdown with figures in it.

    ![An optional caption](figure:lens?depth=1&controls=depth,r1)    a figure, in a paragraph of its own
    [first face](control:lens.r1)  [bright ray](color:amber)         words colored like a control or an object
    [raise the ray](set:lens?height=18)                              sets the nearest such figure
    [42.0 mm](readout:focal_length)  [8 mm](value:height)            numbers that the tests check
    [étendue](page:etendue)                                          another page
    $n \\sin\\theta$ and $$ … $$                                      mathematics
    ::: answer … :::                                                 an answer that the reader unfolds

A figure, a control or a value that does not exist is refused when the chapter is read.
"""

import html
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.container import container_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from sphl_app import course
from sphl_app.course import CHAPTERS
from sphl_app.engine.catalog import find_figure
from sphl_app.kit.definition import Figure, Values
from sphl_app.kit.links import plain_values, presets, read_query
from sphl_app.kit.palette import DARK
from sphl_app.web.placement import Placement
from sphl_core.errors import SphlError

FOLDER = Path(course.__file__).parent
_SLOT = "<!-- figure -->"
_BEFORE_UNIT = re.compile(r"(?<=\d) (?=%|(?:[mµn]m|ns|K)\b)")
NUMBER_MARKS = ("readout", "theory", "value")
PAGE_LINK = re.compile(r'<a href="page:([^"#]*)(#[^"]*)?">(.*?)</a>')


@dataclass(frozen=True)
class Chapter:
    title: str
    summary: str  # the first paragraph, as plain text
    prose: Sequence[str]  # HTML: before the first figure, between the figures, and after the last
    placements: Sequence[Placement]
    settings: Sequence[tuple[Placement, Values]]  # what each link in the prose sets


def _answer(_renderer: object, tokens: Sequence[Token], at: int, *_: object) -> str:
    return '<details class="answer"><summary>Answer</summary>' if tokens[at].nesting == 1 else "</details>"


def _mathml(source: str, options: dict[str, Any]) -> str:
    """Browsers leave no space around a function's name unless it is an operator."""
    mathml = convert(source, display="block" if options["display_mode"] else "inline")
    return re.sub("<mi>(sin|cos|tan|ln)</mi>", r'<mo lspace="0.17em" rspace="0.17em">\1</mo>', mathml)


_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False, "typographer": True})
    .enable(["table", "smartquotes"])
    .use(anchors_plugin, min_level=2, max_level=2)
    .use(dollarmath_plugin, renderer=_mathml)
    .use(container_plugin, "answer", render=_answer)
)


def _place_figures(tokens: list[Token]) -> dict[int, Placement]:
    """Turns each paragraph that is a figure into a slot. Returns the figures by their positions."""
    placed: dict[int, Placement] = {}
    for at, token in enumerate(tokens):
        image = token.children[0] if token.children else token
        if image.type == "image":
            name, _, query = str(image.attrs["src"]).removeprefix("figure:").partition("?")
            number = 1 + sum(each.name == name for each in placed.values())
            placed[at] = Placement(
                name, query, f"figure-{name}" + (f"-{number}" if number > 1 else ""), image.content
            )
            placed[at].settings.strict()
            tokens[at - 1].hidden = tokens[at + 1].hidden = True
            tokens[at] = Token("html_block", "", 0, content=_SLOT)
    return placed


def _nearest(name: str, at: int, placed: dict[int, Placement], sections: Sequence[int]) -> Placement:
    """The last figure of this name above a link in its section, or else the closest, by preference in it."""
    places = [place for place, each in placed.items() if each.name == name]
    if not places:
        raise SphlError(f"A link sets {name}, which is not in this chapter.")
    own = [place for place in places if sections[place] == sections[at]]
    above = [place for place in own if place < at]
    return placed[min(above or own or places, key=lambda place: abs(place - at))]


def _color(scheme: str, target: str) -> str:
    if scheme == "control":
        name, _, control = target.partition(".")
        if control not in find_figure(name).kinds:
            raise SphlError(f"A word is colored like {target}, which is not a control.")
        return find_figure(name).kinds[control].color
    if target not in DARK:
        raise SphlError(f"A word is colored {target}, which is not in the palette.")
    return target


def link_values(figure: Figure[Any], query: str) -> Values:
    """What a link in the prose changes, starting from its figure's placement."""
    given = read_query(figure, query).strict().given
    return presets(figure, given) | given


def parse(text: str) -> list[Token]:
    return _MARKDOWN.parse(_BEFORE_UNIT.sub("\N{NO-BREAK SPACE}", text))


def read_chapter(text: str) -> Chapter:
    tokens = parse(text)
    placed, settings, sections = _place_figures(tokens), [], [0]
    for token in tokens:
        sections.append(sections[-1] + (token.type == "heading_open"))
    for at, token in enumerate(tokens):
        opens = [each for each in token.children or () if each.type == "link_open"]
        closes = [each for each in token.children or () if each.type == "link_close"]
        for link, close in zip(opens, closes, strict=True):
            scheme, _, target = str(link.attrs["href"]).partition(":")
            if scheme in ("color", "control"):
                link.tag = close.tag = "b"
                link.attrs = {"style": f"color: var(--{_color(scheme, target)})"}
            elif scheme in NUMBER_MARKS:
                link.hidden = close.hidden = True
            elif scheme == "set":
                name, _, query = target.partition("?")
                placement = _nearest(name, at, placed, sections)
                values = link_values(placement.figure, query)
                settings.append((placement, values))
                plain = json.dumps(plain_values(placement.figure, values))
                link.attrs = {"href": f"#{placement.anchor}", "data-values": plain}
            elif scheme == "page" and unquote(target).partition("#")[0] not in (*CHAPTERS, "bench"):
                raise SphlError(f"A link leads to {target}, which is not a page.")
    prose = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    summary = html.unescape(re.sub("<[^>]*>", "", prose.partition("<p>")[2].partition("</p>")[0]))
    return Chapter(tokens[1].content, summary, prose.split(_SLOT), list(placed.values()), settings)


def chapter_names() -> list[str]:
    return [name for name in CHAPTERS if (FOLDER / name / "lesson.md").exists()]


@cache
def load_chapter(name: str) -> Chapter:
    return read_chapter((FOLDER / name / "lesson.md").read_text("utf-8"))
