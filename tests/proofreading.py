"""Checks every number in a chapter against its figures. The markup is described in docs/figures.md."""

import re
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import unquote

from sphl_app.kit.links import complete
from sphl_app.web.chapter import NUMBER_MARKS, link_values, parse, read_chapter
from sphl_app.web.placement import Placement
from sphl_core.errors import SphlError

NUMBER = re.compile(r"(?<![\w.])[−-]?\d+(?:,\d{3})*(?:\.\d+)?")
TARGET = re.compile(r"(?:(\w+):)?(next\.)?(\w+)(?:\[(\d+)\])?(?:\?(.*))?")
_COUNTS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
COUNTS = {word: count for count, word in enumerate(_COUNTS.split())} | {"twice": 2}
FRACTIONS = {"half": 1 / 2, "a third": 1 / 3, "a quarter": 1 / 4, "a tenth": 0.1, "three quarters": 3 / 4}


@dataclass
class State:
    """A figure as it is placed, or as a link leaves it."""

    placement: Placement
    changes: dict

    @property
    def values(self):
        return complete(self.placement.figure, self.placement.settings.given) | self.changes

    @cached_property
    def readouts(self):
        return {each.name: each for each in self.placement.figure.frame(self.values).readouts}

    def setting(self, name):
        unit = getattr(self.placement.figure.kinds[name], "unit", "")
        return self.values[name] / 100 if unit == "%" else self.values[name], unit


@dataclass
class Place:
    """A place in the prose, between two states. A fact calls it: `at("etendue")`, `at("value:next.size")`."""

    states: list
    count: int  # of the states before it

    def __call__(self, target):
        return self.find(target)[0]

    def find(self, target):
        """The value and its unit. A percentage is a fraction."""
        scheme, ahead, name, item, query = TARGET.fullmatch(unquote(target)).groups()
        index = self.count - (not ahead)
        if not 0 <= index < len(self.states):
            raise SphlError(f"there is no figure for {target}")
        state = self.states[index]
        if query is not None:
            state = State(state.placement, link_values(state.placement.figure, query))
        known = state.values if scheme == "value" else state.readouts
        if name not in known:
            raise SphlError(f"{state.placement.name} has no {name}, only {', '.join(known)}")
        if scheme == "value":
            return state.setting(name)
        value = known[name].theory if scheme == "theory" else known[name].value
        return value if item is None else value[int(item)], known[name].unit


@dataclass
class Span:
    """A run of words in a paragraph's text, with the link that holds them."""

    start: int
    end: int
    href: str
    place: Place


def paragraphs(text):
    """Each paragraph, heading and caption as its line, its plain text and its spans."""
    chapter, states = read_chapter(text), []
    placements, settings, found = iter(chapter.placements), iter(chapter.settings), []
    for block in parse(text):
        words, spans, href = "", [], ""
        for token in block.children or [block]:
            if token.type == "image":
                states.append(State(next(placements), {}))
            elif token.type in ("link_open", "link_close"):
                href = token.attrs.get("href", "")
                if href.startswith("set:"):
                    states.append(State(*next(settings)))
            more = " " if token.type == "softbreak" else token.content.replace("\N{NO-BREAK SPACE}", " ")
            link = "math:" if token.type.startswith("math") else href
            spans += [Span(len(words), len(words + more), link, Place(states, len(states)))] * bool(more)
            words += more
        if words:
            found.append((block.map[0] + 1, words, spans))
    return found


def agrees(words, value, unit, before=""):
    """Whether `words` begin with this value, rounded as they are, and its unit."""
    if not isinstance(value, int | float):
        return False
    if words in FRACTIONS:
        return abs(value / FRACTIONS[words] - 1) < 0.1
    if words in COUNTS:
        return abs(value - COUNTS[words]) < 0.5
    if not (number := NUMBER.match(words)):
        return False
    after = words[number.end() :].strip()
    if not re.match(r"(?![%°])" if unit in ("", "×") else re.escape(unit) + r"(?!\w)", after):
        return False
    digits = number[0].replace(",", "").replace("−", "-")
    whole, _, decimals = digits.lstrip("-").partition(".")
    # Zeros at the end count up to the three digits that a readout shows, and not at all after "about".
    zeros = min(len(whole) - len(whole.rstrip("0")), len(whole) - (1 if before.endswith("about ") else 3))
    step = 10.0 ** (-len(decimals) or max(zeros, 0))
    return abs(value * (100 if unit == "%" else 1) - float(digits)) <= step / 2 * (1 + 1e-9)


def _claims(words, spans, facts):
    """The start, the end and the source of each marked number, and of each number that a fact names."""
    for span in spans:
        if span.href.partition(":")[0] in NUMBER_MARKS:
            yield span.start, span.end, span.href, None
    for phrase, sources in facts.items():
        parts = re.split("[«»]", phrase)
        pattern = "".join(f"({re.escape(p)})" if i % 2 else re.escape(p) for i, p in enumerate(parts))
        each = sources if isinstance(sources, tuple) else [sources] * (len(parts) // 2)
        for match in re.finditer(pattern, words):
            for group, source in zip(range(1, len(parts) // 2 + 1), each, strict=True):
                yield *match.span(group), source, phrase


def _fault(written, source, phrase, place, before):
    if phrase is None:
        value, unit = place.find(source)
    elif isinstance(source, str):
        return None
    else:
        value = source(place) if callable(source) else source
        unit = next((each for each in "%°" if written.endswith(each)), "")
    return None if agrees(written, value, unit, before) else f"should be {value} {unit.strip('%')}".strip()


def _needs_no_source(number, words, span):
    """A question's number, a lone digit in a formula, and a value that the link around it sets."""
    if span.href.startswith("set:"):
        state = span.place.states[span.place.count - 1]
        return any(agrees(words[number.start() : span.end], *state.setting(name)) for name in state.changes)
    if span.href == "math:":
        return len(number[0].lstrip("-")) == 1
    return span.start == 0 and words[: span.end] == f"{number[0]}."


def proofread(text, facts):
    """The numbers that are wrong, and the numbers and facts that have nothing to be checked against."""
    wrong, loose, unused = [], [], set(facts)
    for line, words, spans in paragraphs(text):
        span_at = [span for span in spans for _ in range(span.start, span.end)]
        claimed = set()
        for start, end, source, phrase in _claims(words, spans, facts):
            unused.discard(phrase)
            claimed.add(start)
            try:
                fault = _fault(words[start:end], source, phrase, span_at[start].place, words[:start])
            except SphlError as error:
                fault = f"cannot be checked: {error}"
            if fault:
                wrong.append(f"line {line}: {words[start:end]} {fault}")
        for number in NUMBER.finditer(words):
            if number.start() not in claimed and not _needs_no_source(number, words, span_at[number.start()]):
                around = words[max(0, number.start() - 20) : number.end() + 20]
                loose.append(f"line {line}: {number[0]} has no source, in “{around}”")
    return wrong, loose + [f"no sentence has the fact “{phrase}”" for phrase in sorted(unused)]
