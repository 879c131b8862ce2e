"""The explorer's command line, server, pages and exports."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sphl_app.web.component import FigurePane

__all__ = ["figure"]


def figure(name: str, /, *, theme: str = "dark", **controls: object) -> "FigurePane":
    """A figure as a Panel object, for a notebook or an app of one's own.

    Its `settings` attribute is a `param` object that follows the figure's sliders, and moves them.
    """
    from sphl_app.web.component import (
        FigurePane,  # Panel takes a second to import, and most commands need none
    )

    return FigurePane(name, theme, controls)
