"""The explorer's command line, server, pages and exports."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sphl_app.web.pane import FigurePane, Subject

__all__ = ["figure"]


def figure(what: "Subject", /, *, theme: object = "dark", **controls: object) -> "FigurePane":
    """A live figure as a Panel object, for a notebook or an app of one's own.

    `what` is a figure's name, or for the bench a `Scene`, a `Document` or a scene file's path. Each control
    or pin is a parameter of the result, and takes a value, a widget or a reference; `readouts` holds what
    the figure measures. Panel's layout arguments work too, and `layout={"height": 400}` reaches one whose
    name a control has taken. `controls`, `projector` and `paused` are as in a link.
    """
    from sphl_app.web.pane import pane_of  # Panel takes a second to import, and most commands need none

    return pane_of(what, {"theme": theme} | controls)
