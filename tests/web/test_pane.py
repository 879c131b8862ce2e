"""`sphl_app.figure` as a Panel object, with no browser."""

import io
import math
from pathlib import Path

import numpy as np
import panel as pn
import pytest
from pages import awaited

from sphl_app import figure
from sphl_app.engine.catalog import find_figure, folders
from sphl_app.kit.definition import Figure
from sphl_app.web.pane import OPTIONS, FigurePane
from sphl_core.errors import SphlError
from sphl_core.files.document import Document
from sphl_core.files.pins import Pin
from sphl_core.files.text import load, loads

TELESCOPE = Path(__file__).parents[2] / "examples/keplerian-telescope.json"
SINGLET = """{"elements": [{"type": "lens", "r1": 50, "r2": null, "thickness": 4, "material": 1.5,
  "rim": {"shape": "cylinder", "radius": 10}}], "sources": [{"type": "ray", "position": [-20, 1, 0]}]}"""


def normal_reflectance(index):
    return pytest.approx(((index - 1) / (index + 1)) ** 2)


def moved_on_the_page(pane, **changed):
    awaited(pane.layout._handle_msg({"turn": 1, "changed": changed}))


@pytest.mark.parametrize("name", folders())
def test_every_control_is_a_parameter_and_none_disturbs_the_layout(name):
    declared, pane = find_figure(name), figure(name)
    assert not set(declared.kinds) & {*dir(FigurePane), *OPTIONS}
    for control, kind in declared.kinds.items():
        assert getattr(pane, control) == getattr(pane.settings, control) == declared.defaults[control]
        assert pane.param[control].label == kind.label
        assert kind.allowed in pane.param[control].doc
    shown = {control for control, kind in declared.kinds.items() if not kind.hidden}
    assert shown <= set(pn.Param(pane)._widgets)
    assert (pane.layout.width, pane.layout.height, pane.layout.design) == (None, None, None)
    assert pane.refusal == ""


def test_readouts_are_right_at_once_and_follow_the_controls():
    pane = figure("fresnel", n1=1, n2=1.5, angle=0)
    assert pane.param.angle.bounds[0] == 0
    assert pane.readouts["R_s"] == normal_reflectance(1.5)
    seen, percent = [], pane.param.readouts.rx()["R_s"] * 100
    bound = pn.bind(lambda readouts: readouts["R_p"], pane.param.readouts)
    pane.param.watch(lambda _: seen.append(pane.readouts["R_s"]), "n2")
    pane.n2 = np.int64(2)
    assert [*seen, percent.rx.value / 100, bound()] == [normal_reflectance(2)] * 3
    assert pane.readout_details["R_s"].unit == "%"
    with pytest.raises(TypeError):
        pane.readouts = {}


def test_a_refused_setting_has_a_reason_and_no_stale_readouts(monkeypatch):
    def frame(self, values, usual=Figure.frame):
        if values["angle"] == 45:
            raise SphlError("The ray misses.")
        return usual(self, values)

    monkeypatch.setattr(Figure, "frame", frame)
    pane = figure("fresnel", angle=0)
    good = pane.readouts
    pane.angle = 45
    for each in (pane, pane.clone()):
        assert (each.refusal, each.readouts) == ("The ray misses.", dict.fromkeys(good))
    pane.angle = 0
    assert (pane.refusal, pane.readouts) == ("", good)


@pytest.mark.parametrize(
    "bad", [{"depth": 99}, {"r1": 0}, {"r1": math.nan}, {"material": "cheese"}, {"type": 3}]
)
def test_a_bad_value_raises_and_leaves_the_old_one(bad):
    [(name, value)] = bad.items()
    with pytest.raises(SphlError, match=f"{name} cannot be"):
        figure("lens", **bad)
    pane = figure("lens")
    before = pane.param.values(), pane.settings.param.values(), pane.layout.values
    for holder in (pane, pane.settings):
        with pytest.raises(ValueError, match=name):
            setattr(holder, name, value)
        with pytest.raises(ValueError, match=name):
            holder.param.update({"rays": 3} | bad)
    moved_on_the_page(pane, **bad)
    assert (pane.param.values(), pane.settings.param.values(), pane.layout.values) == before


@pytest.mark.parametrize(
    ("what", "given", "message"),
    [
        ("lense", {}, "Did you mean lens"),
        ("lens", {"dept": 1}, "Did you mean depth"),
        ("lens", {"theme": "blue"}, "theme cannot be"),
        (3, {}, "not a int"),
    ],
)
def test_a_mistake_is_named(what, given, message):
    with pytest.raises(SphlError, match=message):
        figure(what, **given)


def test_values_are_read_as_in_a_link_and_options_bring_their_presets():
    pane = figure("lens", r1="flat", theme="Light")
    assert (pane.r1, pane.theme, pane.layout.values["r1"]) == (math.inf, "light", "flat")
    pane.settings.type = "ball"
    assert (pane.type, pane.r1, pane.settings.r1) == ("ball", 18, 18)
    assert figure("lens").clone(type="ball").r1 == 18


def test_a_widget_and_the_picture_move_each_other():
    angle, index = pn.widgets.IntSlider(value=10, end=89), pn.widgets.FloatSlider(value=0.5, end=2)
    pane = figure("fresnel", angle=angle, n2=index.rx() + 1)
    other = figure("fresnel", angle=pane.param.angle)
    assert (pane.angle, pane.n2) == (10, 1.5)
    moved_on_the_page(pane, angle=30.2, n2=1.7)
    assert (angle.value, pane.angle, other.angle, pane.layout.values["angle"], pane.n2) == (
        30,
        30,
        30,
        30,
        1.7,
    )
    angle.value, index.value = 0, 1
    assert pane.readouts["R_s"] == normal_reflectance(2)
    with pytest.raises(SphlError, match="angle"):
        angle.value = 200
    assert pane.angle == 0
    pane.angle = later = pn.widgets.FloatSlider(value=5, end=89)
    moved_on_the_page(pane, angle=6.5)
    assert later.value == 6.5


def test_panel_makes_widgets_for_it():
    pane = figure("lens", r1="flat")
    widgets = pane.controls()
    widgets.get_root()
    widgets._widgets["type"].value = "ball"
    assert pane.r1 == widgets._widgets["r1"].value == 18


def test_a_layout_with_no_python_behind_it_has_a_still():
    assert pn.Column(figure("fresnel")).get_root().children[0].data.still.startswith("data:image/png")


def test_a_callback_may_set_another_control():
    pane = figure("lens")
    pane.param.watch(lambda event: setattr(pane, "r2", -event.new), "r1")
    pane.r1 = 70
    moved_on_the_page(pane, r1=80)
    assert (pane.r2, pane.settings.r2, pane.layout.values["r2"]) == (-80, -80, -80)


def test_layout_arguments_reach_the_model():
    pane = figure(
        "fresnel", width=600, height=400, margin=7, align="center", css_classes=["mine"], name="Tab"
    )
    model = pane.get_root()
    assert (model.width, model.height, model.margin, model.align) == (600, 400, 7, "center")
    assert model.sizing_mode != "stretch_width"
    pane.param.update(visible=False, width=500)
    assert (model.visible, model.width) == (False, 500)
    assert pn.Tabs(pane).get_root().tabs[0].title == "Tab"
    assert figure("fresnel").get_root().sizing_mode == "stretch_width"
    assert figure("fresnel", sizing_mode="stretch_both").get_root().sizing_mode == "stretch_both"


def test_a_control_wins_a_name_and_layout_reaches_the_other():
    pane = figure("lens", height=3, layout={"height": 400})
    assert (pane.height, pane.get_root().height, pane.clone().layout.height) == (3, 400, 400)
    grid = pn.GridSpec(width=800, height=600)
    grid[0, 0] = pane
    grid.get_root()
    assert (pane.height, pane.layout.height, pane.width) == (3, 600, 800)


def test_a_layout_finds_it():
    column = pn.Column("Words", pane := figure("fresnel"))
    assert column.index(pane) == 1
    assert column[1].settings is pane.servable().settings
    column.remove(pane)
    assert len(column) == 1


def test_a_clone_is_independent():
    pane = figure("fresnel", n1=1, n2=2, angle=0, theme="light", margin=3)
    twin = pane.clone(n2=1.5, width=500)
    assert (twin.angle, twin.theme, twin.margin, twin.layout.sizing_mode) == (0, "light", 3, None)
    assert (pane.readouts["R_s"], twin.readouts["R_s"]) == (normal_reflectance(2), normal_reflectance(1.5))
    twin.angle = 20
    assert (pane.angle, pane.width) == (0, None)


@pytest.mark.parametrize(
    "what", [TELESCOPE, str(TELESCOPE), load(TELESCOPE)], ids=["path", "text", "document"]
)
def test_a_scene_file_gives_the_bench_with_its_pins(what):
    pane = figure(what, eyepiece_focal_length=30)
    assert pane.param.eyepiece_focal_length.bounds == (27, 60)
    document = loads(pane.scene)
    assert document.value(document.pins[2]) == pytest.approx(30)


def test_pins_follow_the_scene_and_the_scene_its_pins():
    scene = loads(SINGLET).scene
    assert figure(scene).readouts["focal_length"] == pytest.approx(100)  # R / (n - 1)
    pins = [
        Pin(element=0, key=key, label=label, low=1, high=80)
        for key, label in [("r1", "Radius"), ("thickness", "Save")]
    ]
    slider = pn.widgets.FloatSlider(value=40, end=200)
    pane = figure(Document(scene, pins=pins), radius=slider)
    assert (pane.readouts["focal_length"], pane.pin2) == (pytest.approx(80), 4)
    with pytest.raises(SphlError):
        pane.settings.radius = 2  # less than the rim's
    assert pane.radius == pane.settings.radius == 40
    moved_on_the_page(pane, scene=pane.scene.replace('"r1":40', '"r1":120'))
    assert (slider.value, pane.clone().radius, pane.readouts["focal_length"]) == (
        120,
        120,
        pytest.approx(240),
    )
    moved_on_the_page(pane, view=[500, 0, 10, 10])
    pane.scene = scene
    assert pane.view == ()
    with pytest.raises(SphlError, match="no longer has the pin"):
        pane.radius = 30


def test_it_is_saved_as_any_export_and_to_an_open_file(tmp_path):
    pane = figure("fresnel", n1=1, n2=2, angle=0)
    pane.save(tmp_path / "f.svg")
    assert "11.1" in (tmp_path / "f.svg").read_text("utf-8")
    pane.save(text := io.StringIO(), title="a < b", resources="inline")
    assert "<title>a &lt; b</title>" in text.getvalue()
