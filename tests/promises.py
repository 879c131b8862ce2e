"""What every figure promises its reader. Each function fails on a figure that breaks one promise."""

import math
from itertools import chain

import numpy as np

from sphl_app.bench.packing import document_of, from_link
from sphl_app.bench.transfer import document_from, linked
from sphl_app.engine.gestures import moved
from sphl_app.engine.wire import pack
from sphl_app.kit.definition import Quality
from sphl_app.kit.handles import Gesture, value_at
from sphl_app.kit.kinds import Choice, Radius, Slider, Toggle
from sphl_app.kit.links import complete
from sphl_app.kit.marks import Glow, Handle, Label, Lines
from sphl_app.kit.views import Plot, Stage, Table
from sphl_core import SphlError, trace


def trials(kind):
    if isinstance(kind, Slider | Radius):
        return [kind.settle(value_at(kind, travel)) for travel in (0.37, 0.81, 0.08)]
    return list(kind.options) if isinstance(kind, Choice) else [False, True] * isinstance(kind, Toggle)


def sketched(figure, values, quality=Quality.DRAFT):
    try:
        return figure.sketch(values, quality)
    except SphlError:
        return None


def states(figure):
    """The defaults, and then each other option of each choice and toggle."""
    yield dict(figure.defaults)
    for name, kind in figure.kinds.items():
        for value in trials(kind) if isinstance(kind, Choice | Toggle) else ():
            if value != figure.defaults[name]:
                shown = {other: options[0] for other, options in kind.when.items()}
                yield complete(figure, shown | {name: value})


def seen(sketch, kind=None):
    """The picture and the numbers. Handles and words alone do not count, but a toggle may add labels."""
    frame = sketch.frame
    views = [
        getattr(view, "rows", None) or [vars(view) | {"marks": drawn(view)}] for view in frame.views.values()
    ]
    marks = [mark for view in frame.views.values() for mark in getattr(view, "marks", ())]
    labels = sum(isinstance(mark, Label) for mark in marks) if isinstance(kind, Toggle) else 0
    return pack([views, [each.text for each in frame.readouts if each.label], labels])


def drawn(view):
    return [mark for mark in getattr(view, "marks", ()) if not isinstance(mark, Handle | Label)]


def every_control_matters(figure):
    for name, kind in figure.kinds.items():
        if trials(kind) and not kind.hidden:
            tried = chain(states(figure), _woken(figure, name))
            assert any(_matters(figure, name, values) for values in tried), f"{name} changes nothing"


def _woken(figure, name):
    """A control that starts out idle may be waiting for another slider."""
    if name in figure.frame(figure.defaults, Quality.DRAFT).idle:
        for other, kind in figure.kinds.items():
            yield from (figure.defaults | {other: value} for value in trials(kind)[:1])


def _matters(figure, name, values):
    """A control that is offered must act, or else the figure must call it idle."""
    kind, sketch = figure.kinds[name], sketched(figure, values)
    if not sketch or any(values[other] not in options for other, options in kind.when.items()):
        return False
    presets = getattr(kind, "presets", {})
    others = (sketched(figure, values | dict(presets.get(each, {})) | {name: each}) for each in trials(kind))
    before = seen(sketch, kind)
    acts = any(seen(each, kind) != before for each in others if each)
    idle = name in sketch.frame.idle
    assert acts or idle or not isinstance(kind, Slider | Radius), f"{name} is offered, and changes nothing"
    return acts and not idle


def box(figure, name, view):
    """The lowest and the highest corner of what a view shows in a chapter."""
    if isinstance(view, Plot):
        return np.sort([(view.x.low, view.y.low), (view.x.high, view.y.high)], 0)
    corners, layout = np.reshape(view.extent, (2, 2)).T.astype(float), figure.layout
    left, top, right, bottom = layout.cells[name]
    across = sum(layout.columns[left:right]) / sum(layout.columns) * layout.aspect
    shape = np.array([across, sum(layout.rows[top:bottom]) / sum(layout.rows)])
    size = corners[1] - corners[0]
    size = size if view.stretch else shape * (size / shape).max()
    return corners.mean(0) + np.outer((-0.5, 0.5), size)


def strokes(mark):
    """Its straight pieces, as pairs of points. A filled shape or a picture is its outline."""
    if hasattr(mark, "segments"):
        return np.reshape(mark.segments, (-1, 2, 2)).astype(float)
    if hasattr(mark, "extent"):
        points = np.array(mark.extent, float)[[0, 2, 1, 2, 1, 3, 0, 3, 0, 2]].reshape(-1, 2)
    else:
        points = np.reshape(mark.corners if hasattr(mark, "corners") else mark.points, (-1, 2)).astype(float)
    if not hasattr(mark, "extent") and not hasattr(mark, "breaks"):
        return np.stack([points, points], 1)
    pieces = np.split(points, list(getattr(mark, "breaks", ())))
    pieces = [np.vstack([each, each[:1] if getattr(mark, "closed", False) else each[-1:]]) for each in pieces]
    return np.concatenate([np.stack([each[:-1], each[1:]], 1) for each in pieces])


def gaps(points, segments):
    """From each point to each segment, shaped (points, segments)."""
    start, end = (np.ascontiguousarray(segments[:, each], float).view(complex)[:, 0] for each in (0, 1))
    relative = np.ascontiguousarray(points, float).view(complex) - start
    run = end - start
    along = (relative * run.conj()).real / np.maximum(abs(run) ** 2, 1e-300)
    return abs(relative - along.clip(0, 1) * run)


def all_is_in_view(figure):
    frame = figure.frame(figure.defaults)
    for name, view in frame.views.items():
        if isinstance(view, Table):
            continue
        low, high = box(figure, name, view)
        slack = 0.03 * (high - low)
        for mark in view.marks:
            points = np.array([mark.at]) if hasattr(mark, "at") else strokes(mark).reshape(-1, 2)
            assert np.isfinite(points).all(), f"{name}: {mark} is not finite"
            if len(points):
                overlaps = (points.max(0) >= low - slack) & (points.min(0) <= high + slack)
                assert overlaps.all(), f"{name}: {str(mark)[:200]} is out of view"


def _handles(frame):
    for name, view in frame.views.items():
        yield from ((name, mark) for mark in getattr(view, "marks", ()) if isinstance(mark, Handle))


def _size(figure, frame, name):
    """Of a view, across and up, in a way that makes equal distances look about equal."""
    view = frame.views[name]
    size = np.ptp(box(figure, name, view), axis=0)
    return size if isinstance(view, Plot) or view.stretch else np.full(2, size.max())


def _holds_something(figure, frame, name, handle):
    scale = _size(figure, frame, name)
    for mark in drawn(frame.views[name]):
        pieces = strokes(mark)
        if (
            hasattr(mark, "extent")
            and (np.clip(handle.at, *np.reshape(mark.extent, (2, 2)).T) == handle.at).all()
        ):
            return True
        if len(pieces) and gaps(np.array([handle.at]) / scale, pieces / scale).min() < 0.02:
            return True
    return False


def every_handle_follows(figure):
    tried = set()
    for values in states(figure):
        sketch = sketched(figure, values)
        for name, handle in _handles(sketch.frame) if sketch else ():
            if handle.name not in tried:
                tried.add(handle.name)
                _follows(figure, values, sketch.frame, name, handle)


def _a_second_later(figure, values):
    """Where a clock runs, a thing may need time to get to the pointer."""
    clocks = {name: kind for name, kind in figure.kinds.items() if getattr(kind, "rate", 0)}
    return values | {name: kind.settle(values[name] + kind.rate) for name, kind in clocks.items()}


def _follows(figure, values, frame, name, handle):
    """Pulled a little in some direction, it comes nearer to the pointer, and takes its object along."""
    at, size = np.array(handle.at, float), _size(figure, frame, name)
    assert _holds_something(figure, frame, name, handle), f"{handle.name} is on nothing"
    pulls = [(1, 0), (-1, 0)] * (handle.axis != "y") + [(0, 1), (0, -1)] * (handle.axis != "x")
    followed = False
    for target in at + 0.06 * size * pulls:
        changed = moved(figure, values, values, handle.name, Gesture(*target.tolist()))
        after = sketched(figure, _a_second_later(figure, values | changed))
        again = [each for _, each in _handles(after.frame) if each.name == handle.name] if after else []
        if again and any(value != values[control] for control, value in changed.items()):
            # A view may fit itself to what it shows, so distances are taken in the one that was pulled in.
            # One that slides along a curve answers only for the way that it is pulled.
            free = (handle.axis != "y", handle.axis != "x")
            gap = math.hypot(*(np.array(again[0].at) - target) * free / size) / 0.06
            assert gap < 1.2, f"{handle.name} runs away from the pointer"
            assert _holds_something(figure, after.frame, name, again[0]), f"{handle.name} leaves its object"
            followed |= gap < 0.9
    assert followed, f"{handle.name} does not follow the pointer"


def on_the_bench(figure, frame):
    return document_of(from_link(linked(document_from(figure, frame)))).scene


def the_scene_gives_the_light(figure):
    """Every ray that is drawn lies on one that the bench traces from the link to the figure's scene."""
    for values in states(figure):
        sketch = sketched(figure, values, Quality.FINE)
        frame, tree = sketch and sketch.frame, None
        for name, view in frame.views.items() if sketch else ():
            for mark in view.marks if isinstance(view, Stage) else ():
                if isinstance(mark, Glow) or (isinstance(mark, Lines) and mark.rays):
                    views = [how for each, how in getattr(sketch.views[name], "light", ()) if each is mark]
                    assert views, f"{name} has rays that were not traced"
                    tree = tree or trace(on_the_bench(figure, frame))
                    _lies_on(strokes(mark), tree, views[0], name)


def _lies_on(segments, tree, project, name):
    traced = np.stack([project(tree.start), project(tree.extended(1e5))], 1)
    segments = segments[np.ptp(segments, axis=1).any(1)]  # one that was clipped away has no length
    for segment in segments[:: max(len(segments) // 25, 1)]:
        gap = gaps(segment, traced).max(0).min()
        assert gap <= 1e-6 * (1 + abs(segment).max()), f"{name} shows a ray that its scene does not give"


PROMISES = [every_control_matters, all_is_in_view, every_handle_follows, the_scene_gives_the_light]
