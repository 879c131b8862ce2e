"""Straightening a curve, and the line through it."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from sphl_app.kit.quantities import significant, superscript
from sphl_core.arrays import Floats


@dataclass(frozen=True)
class Transform:
    words: str  # with a place for the quantity's label
    unit: str  # with a place for its unit
    apply: Callable[[Floats], Floats]

    def caption(self, label: str, unit: str) -> str:
        words, unit = self.words.format(label), unit and self.unit.format(unit)
        return f"{words} ({unit})" if unit else words


# By their names in a link. Angles are in degrees.
TRANSFORMS = {
    "plain": Transform("{}", "{}", lambda x: x),
    "inverse": Transform("1/{}", "1/{}", lambda x: 1 / x),
    "square": Transform("{}²", "{}²", np.square),
    "inverse-square": Transform("1/{}²", "1/{}²", lambda x: 1 / x**2),
    "root": Transform("√{}", "√{}", np.sqrt),
    "sin": Transform("sin({})", "", lambda x: np.sin(np.radians(x))),
    "tan": Transform("tan({})", "", lambda x: np.tan(np.radians(x))),
    "cos-square": Transform("cos²({})", "", lambda x: np.cos(np.radians(x)) ** 2),
}


@dataclass(frozen=True)
class Estimate:
    value: float
    error: float  # one standard error

    def scaled(self, factor: float) -> "Estimate":
        return Estimate(self.value * factor, self.error * abs(factor))

    def inverse(self) -> "Estimate":
        return Estimate(1 / self.value, self.error / self.value**2)

    def __str__(self) -> str:
        """To the second figure of the error, but to six at most, of which the last is then in doubt."""
        size = max(abs(self.value), self.error)
        if not size:
            return "0 ± 0"
        first = math.floor(math.log10(size))
        last = max(math.floor(math.log10(self.error)) - 1, first - 5) if self.error else first - 5
        power = 0 if -4 <= first < 6 else first
        value, error = (
            f"{round(each, -last) / 10.0**power + 0.0:.{max(power - last, 0)}f}".replace("-", "−")
            for each in (self.value, max(self.error, 10.0**last))
        )
        return f"({value} ± {error}) × 10{superscript(power)}" if power else f"{value} ± {error}"


@dataclass(frozen=True)
class Line:
    slope: Estimate
    intercept: Estimate
    scatter: float  # the standard deviation of the points about it

    def __str__(self) -> str:
        return f"slope {self.slope}, intercept {self.intercept}, scatter {significant(self.scatter, 2)}"


def fit_line(x: Floats, y: Floats) -> Line | None:
    """Least squares. Its uncertainty comes from the scatter, so it needs three points, not all at one x."""
    if len(x) < 3 or not np.ptp(x):
        return None
    across, up = x - x.mean(), y - y.mean()
    spread = float(across @ across)
    slope = float(across @ up) / spread
    scatter = math.sqrt(np.sum((up - slope * across) ** 2) / (len(x) - 2))
    return Line(
        Estimate(slope, scatter / math.sqrt(spread)),
        Estimate(
            float(y.mean() - slope * x.mean()), scatter * math.sqrt(1 / len(x) + x.mean() ** 2 / spread)
        ),
        scatter,
    )
