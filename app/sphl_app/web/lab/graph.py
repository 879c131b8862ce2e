"""The readings as a Bokeh plot, with theory and a fitted line."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from bokeh.plotting import figure

from sphl_app.kit.style import THEMES
from sphl_app.web.lab.fit import TRANSFORMS, Line, fit_line
from sphl_app.web.lab.logbook import Column
from sphl_core.arrays import Floats

_FONT = "SphL Sans, Inter, system-ui, sans-serif"


@dataclass(frozen=True)
class Along:
    """What an axis shows."""

    column: Column
    transform: str
    log: bool

    @property
    def caption(self) -> str:
        return TRANSFORMS[self.transform].caption(self.column.label, self.column.unit)

    def place(self, cells: Sequence[float | str | None]) -> Floats:
        """NaN where a cell has no place on this axis."""
        with np.errstate(all="ignore"):
            values = TRANSFORMS[self.transform].apply(np.array(cells, dtype=float))
        return np.where((abs(values) < 1e150) & ((values > 0) | (not self.log)), values, np.nan)

    def straight(self, values: Floats) -> Floats:
        return np.log10(values) if self.log else values

    def unbent(self, values: Floats) -> Floats:
        return 10**values if self.log else values


@dataclass(frozen=True)
class Graph:
    x: Along
    y: Along

    def _placed(self, across: Sequence[Any], up: Sequence[Any]) -> Floats:
        points = np.array([self.x.place(across), self.y.place(up)])
        return points[:, np.isfinite(points).all(axis=0)]

    @property
    def points(self) -> Floats:
        """(2, N)"""
        return self._placed(self.x.column.cells, self.y.column.cells)

    @property
    def theory(self) -> Floats:
        x, y = self.x.column, self.y.column
        points = self._placed(x.theory or x.cells, y.theory or y.cells)[
            :, : None if x.theory or y.theory else 0
        ]
        return points[:, points[0].argsort()]

    @property
    def line(self) -> Line | None:
        """Straight as it is drawn: on a logarithmic axis it is fitted to the logarithms."""
        across, up = self.points
        return fit_line(self.x.straight(across), self.y.straight(up))

    def plot(self, theme: str, fitted: bool) -> Any:
        colors = THEMES[theme].palette
        plot: Any = figure(
            x_axis_type="log" if self.x.log else "linear",
            y_axis_type="log" if self.y.log else "linear",
            tools="",
            toolbar_location=None,
            sizing_mode="stretch_width",
            height=330,
        )
        plot.xaxis.axis_label, plot.yaxis.axis_label = self.x.caption, self.y.caption
        plot.background_fill_color = plot.border_fill_color = colors["stage"]
        plot.outline_line_color = plot.grid.grid_line_color = colors["faint"]
        plot.min_border_top = plot.min_border_right = 16
        axes = plot.axis
        axes.axis_line_color = axes.major_tick_line_color = axes.minor_tick_line_color = None
        axes.axis_label_text_color = axes.major_label_text_color = colors["muted"]
        axes.axis_label_text_font = axes.major_label_text_font = _FONT
        axes.axis_label_text_font_style, axes.major_label_text_font_size = "normal", "12px"
        across, up = self.points
        if not len(across):
            plot.line([1, 10], [1, 10], line_alpha=0)  # Bokeh draws no axes without a range
            axes.major_label_text_alpha = 0
            return plot
        if fitted and (line := self.line):
            ends = np.array([across.min(), across.max()])
            heights = self.y.unbent(line.intercept.value + line.slope.value * self.x.straight(ends))
            plot.line(ends, heights, color=colors["blue"], line_width=2, legend_label="fit")
        if self.theory.size:
            look = {"color": colors["ink"], "legend_label": "theory"}
            plot.line(*self.theory, line_dash="dashed", **look)
            plot.scatter(*self.theory, size=13, fill_alpha=0, **look)
        plot.scatter(across, up, size=8, color=colors["amber"], legend_label="measured")
        legend = plot.legend[0]
        legend.update(orientation="horizontal", background_fill_alpha=0, border_line_color=None, margin=0)
        legend.update(label_text_color=colors["muted"], label_text_font=_FONT, spacing=16, padding=4)
        plot.add_layout(legend, "above")
        return plot
