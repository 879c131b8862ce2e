"""A plot, while a figure draws on it."""

from sphl_app.kit.controls import Controls
from sphl_app.kit.drawing import Drawing
from sphl_app.kit.handles import Move
from sphl_app.kit.kinds import Slider
from sphl_app.kit.views import Axis, Plot


class PlotDrawing(Drawing):
    def __init__(
        self,
        name: str,
        settings: Controls,
        moves: dict[str, Move],
        x: Axis,
        y: Axis,
        title: str,
        subtitle: str,
    ) -> None:
        super().__init__(name, settings, moves, (x.high - x.low, y.high - y.low))
        self.x, self.y, self.title, self.subtitle = x, y, title, subtitle
        self.brush = ""  # the `numbers` control that a dragged box sets

    def upright(
        self, x: float, color: str = "muted", width: float = 1, opacity: float = 1, dashed: bool = False
    ) -> None:
        """A line from the bottom to the top."""
        self.lines([(x, self.y.low, x, self.y.high)], color, width, opacity, dashed)

    def level(
        self, y: float, color: str = "muted", width: float = 1, opacity: float = 1, dashed: bool = False
    ) -> None:
        """A line from side to side."""
        self.lines([(self.x.low, y, self.x.high, y)], color, width, opacity, dashed)

    def cursor(self, control: str, width: float = 1, opacity: float = 0.6) -> None:
        """Marks a slider's value across the plot, and lets a press on the plot set it."""
        self.upright(getattr(self.settings, control), self.settings.kinds[control].color, width, opacity)
        self.on_tap(control)

    @property
    def view(self) -> Plot:
        return Plot(self.stacked, self.x, self.y, self.title, self.subtitle, self.tap, self.brush)


def axis_of(settings: Controls, control: str) -> Axis:
    """The whole range of a slider."""
    kind = settings.kinds[control]
    assert isinstance(kind, Slider), f"{control} is not a slider"
    label = kind.label[0].lower() + kind.label[1:]
    return Axis(label, kind.low, kind.high, kind.unit, kind.scale == "log")
