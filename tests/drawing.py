"""Drawing figures without a page."""

from sphl_app.engine.catalog import find_figure
from sphl_app.kit.links import complete, read_values


def frame_of(name, /, **controls):
    figure = find_figure(name)
    return figure.frame(complete(figure, read_values(figure, controls)))


def readouts(name, /, **controls):
    return {each.name: each.value for each in frame_of(name, **controls).readouts}
