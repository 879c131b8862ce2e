"""Style sheets as Safari 16.4 needs them. The expected rules follow CSS Nesting, section 4."""

import re

import pytest

from sphl_app.web.assets import style_sheet
from sphl_app.web.nesting import flat


@pytest.mark.parametrize(
    ("nested", "expected"),
    [
        ("a { x: 1; & b { y: 2 !important; } z: 3 }", "a{x:1;} :is(a) b{y:2 !important;} a{z:3;}"),
        ("a, #b { &:hover, > c { x: 1 } }", ":is(a,#b):hover, :is(a,#b) > c{x:1;}"),
        ("a b { [c] & { x: 1 } }", "[c] :is(a b){x:1;}"),
        ("a { & :is(b, c) { &::after { content: '&' } } }", ':is(:is(a) :is(b,c))::after{content:"&";}'),
        ("a { @media (x) { y: 1; & b { z: 2 } } }", "@media (x){ a{y:1;} :is(a) b{z:2;} }"),
        ("@keyframes k { to { x: 1 } }", "@keyframes k{to{x:1}}"),
    ],
)
def test_nested_rules_are_written_flat(nested, expected):
    def plain(css):
        return re.sub(r"\s*([{};,]|:(?= ))\s*", r"\1", css)

    assert plain(flat(nested)) == plain(expected)


def test_no_page_is_sent_nesting():
    assert "&" not in style_sheet()


def test_no_rule_is_nested_in_a_pseudo_element():
    """A browser drops such a rule, nested or flat."""
    assert not re.search(r":is\([^(){}]*::", style_sheet())
