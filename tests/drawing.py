"""Drawing figures without a page."""

from sphl_core.figures.catalog import find_figure
from sphl_core.figures.kit.settings import complete, read_values


def frame_of(name, /, **controls):
    figure = find_figure(name)
    return figure.frame(complete(figure, read_values(figure, controls)))


def readouts(name, /, **controls):
    return {each.name: each.value for each in frame_of(name, **controls).readouts}
