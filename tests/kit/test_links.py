"""Links and requests: any input gives a result or a clear refusal."""

import json
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sphl_app.engine.catalog import find_figure, folders
from sphl_app.engine.service import LONGEST_REQUEST, answer
from sphl_app.engine.wire import unpack
from sphl_app.kit.kinds import Slider
from sphl_app.kit.links import complete, read_pairs, read_query, with_labels, write_query
from sphl_app.kit.quantities import quantity

LENS = find_figure("lens")
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)
names = st.sampled_from([*LENS.kinds, "theme", "controls", "projector"]) | st.text(max_size=5)
words = st.sampled_from(["flat", "on", "ball", "n-bk7", "all", "1e999", "-0", "٣", "1_0"])
leaves = st.none() | st.booleans() | st.integers() | st.floats() | st.floats(-60, 60) | st.text() | words
anything = st.recursive(
    leaves, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(names, inner, max_size=3)
)


def ask(**request):
    return unpack(answer(json.dumps({"figure": "lens"} | request)))


def test_a_link_holds_only_what_differs_from_the_defaults():
    assert write_query(LENS, LENS.defaults) == ""
    assert write_query(LENS, complete(LENS, {"type": "ball"})) == "type=ball"
    values = complete(LENS, {"r2": math.inf, "tilt": -2.5, "opaque": False})
    assert write_query(LENS, values) == "r2=flat&opaque=off&tilt=-2.5"


@pytest.mark.parametrize(
    "query",
    [
        "tilt=-2.5&material=N-BK7",
        "material=n-bk7&tilt=-2,5",
        "tilt=%E2%88%922.5&amp;material=nbk7",
        "tilt=+-2.50+?material=N-BK7&",
    ],
)
def test_a_link_as_people_type_it_reads_like_a_clean_one(query):
    assert read_query(LENS, query).strict().given == {"tilt": -2.5, "material": "N-BK7"}


@pytest.mark.parametrize("name", folders())
def test_every_number_may_be_typed_with_its_unit(name):
    figure = find_figure(name)
    for control, kind in figure.kinds.items():
        if isinstance(kind, Slider):
            for text in (f"{kind.high}{kind.unit}", f" {kind.high}\N{NO-BREAK SPACE}{kind.unit} "):
                assert read_pairs(figure, [(control, text)]).strict().given == {control: kind.high}


def test_units_are_taken_as_a_keyboard_gives_them():
    given = read_query(LENS, "tilt=−2,5 deg&r1=4e1MM&polarization_angle=45º").strict().given
    assert given == {"tilt": -2.5, "r1": 40, "polarization_angle": 45}


def test_a_refused_entry_is_named_by_its_label_and_spares_the_other_controls():
    reply = ask(values={"tilt": 3}, typed={"r1": "3", "depth": "2"})
    assert reply["refusal"].startswith("“First face” cannot be “3”")
    assert set(reply["query"].split("&")) == {"tilt=3", "depth=2"}


def test_a_refusal_from_the_optics_names_controls_by_their_labels():
    said = with_labels(LENS, "r1 is too small for this thickness, not “r1”.")
    assert said == "“First face” is too small for this thickness, not “r1”."


def test_a_link_that_sets_no_control_keeps_the_saved_settings_and_any_other_replaces_them():
    reply = ask(op="open", query="theme=dark&paused=on", values={"tilt": 3})
    assert (reply["query"], reply["display"]) == ("tilt=3", {"theme": "dark", "paused": True})
    assert ask(op="open", query="depth=2", values={"tilt": 3})["query"] == "depth=2"


def test_a_typed_value_is_used_exactly():
    assert ask(op="open", query="thickness=17.123456789")["changed"]["thickness"] == 17.123456789


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("thicknes=12", "Did you mean thickness?"),
        ("thickness=400", "“400”: it takes a number from 1 to 40 mm"),
        ("thickness=nan", "“nan”"),
        ("thickness=", "thickness cannot be “”"),
        ("type=bicon", "one of biconvex"),
        ("rays=1,500", "could mean 1500 or 1.500"),
        ("depth=2.5", "a whole number"),
        ("controls=r9", "“r9”"),
        ("theme=<b>", "“<b>”"),
        ("thickness=12°", "“12°” has the wrong unit: it must be in mm"),
        ("thickness=1.2 cm", "it must be in mm"),
        ("depth=2mm", "it must be a plain number"),
        ("thickness=1.2.3mm", "cannot be “1.2.3mm”"),
        ("r1=3", "For “First face”, r1 cannot be “3”"),
    ],
)
def test_a_bad_value_gives_the_default_and_a_note_and_spares_the_rest(query, said):
    reply = ask(op="open", query=f"tilt=3&{query}")
    assert reply["query"] == "tilt=3"
    assert said in reply["notes"][0]


def test_an_impossible_lens_in_a_link_gives_the_default_picture_and_the_reason():
    reply = ask(op="open", query="rim=cone&rim_angle=120&thickness=40")
    assert reply["query"] == ""
    assert "thickness" in reply["notes"][0]


@seeded
@given(
    st.text() | st.lists(st.tuples(names, leaves)).map(lambda pairs: "&".join(f"{a}={b}" for a, b in pairs))
)
def test_any_link_opens_on_values_that_the_controls_allow(query):
    reply = ask(op="open", query=query)
    assert reply["frame"]["views"]
    assert all(LENS.kinds[name].read(value) is not None for name, value in reply["changed"].items())


@seeded
@given(
    st.fixed_dictionaries(
        {"op": st.sampled_from(["draw", "open", "svg", "csv", "bench"]) | anything},
        optional={
            "values": st.dictionaries(names, leaves, max_size=2) | anything,
            "typed": st.dictionaries(names, leaves, max_size=2) | anything,
            "gesture": st.fixed_dictionaries(
                {
                    "name": st.sampled_from(list(LENS.sketch(LENS.defaults | {"source": "point"}).moves)),
                    "x": leaves,
                    "y": leaves,
                }
            )
            | anything,
            "width": leaves,
            "query": anything,
            "figure": anything,
        },
    )
)
def test_any_request_gets_a_result_or_a_refusal(request):
    assert {"frame", "text", "query", "refusal"} & ask(**request).keys()


@pytest.mark.parametrize("text", ["", "[]", "[" * 100_000, "9" * 5000, " " * (LONGEST_REQUEST + 1)], ids=len)
def test_a_malformed_request_is_refused(text):
    assert "request" in unpack(answer(text))["refusal"]


def test_more_rays_than_the_slider_allows_are_refused():
    assert "from 1 to 2000" in ask(values={"rays": 10**9})["refusal"]


@pytest.mark.parametrize(
    ("value", "unit", "text"),
    [(1.76e-4, "%", "0.0176 %"), (0.056, "%", "5.60 %"), (-42, "mm", "−42.0 mm"), (0.99996, "°", "1.00°")],
)
def test_numbers_keep_their_significant_figures(value, unit, text):
    assert quantity(value, unit) == text
