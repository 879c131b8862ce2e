"""Numbers as a reader should see them: with significant figures, and never a ghost shown as 0.00."""

import math

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def subscript(number: int) -> str:
    return str(number).translate(_SUBSCRIPTS)


def superscript(number: int) -> str:
    return str(number).translate(_SUPERSCRIPTS)


def significant(value: float, digits: int = 3) -> str:
    """`0.000176` as `1.76 × 10⁻⁴`, `-42` as `−42.0`."""
    if value == 0:
        return "0"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    mantissa, power = f"{value:.{digits - 1}e}".split("e")
    exponent = int(power)
    if -3 <= exponent < 6:
        text = f"{float(f'{mantissa}e{power}'):,.{max(0, digits - 1 - exponent)}f}"
    else:
        text = f"{mantissa} × 10{superscript(exponent)}"
    return text.replace("-", "−")


def quantity(value: float, unit: str = "", digits: int = 3) -> str:
    """A number with its unit. The unit `%` takes a fraction, which reads 100 only if nothing is missing."""
    if unit == "%":
        if 1e-8 < 1 - value <= 0.5 * 10.0**-digits:
            digits = math.ceil(-math.log10(1 - value))
        return f"{significant(100 * value, digits)} %"
    return significant(value, digits) + (unit if unit in ("", "°", "×") else f" {unit}")


def round_step(size: float) -> float:
    """The largest of 1, 2 and 5 times a power of ten that does not exceed `size`."""
    decade = 10.0 ** math.floor(math.log10(size))
    return max(m * decade for m in (1, 2, 5) if m * decade <= size * (1 + 1e-12))


def round_up(size: float) -> float:
    """A round limit for an axis that must hold `size`. It changes in steps, so the axis holds still."""
    decade = 10.0 ** math.floor(math.log10(size))
    return min(m * decade for m in (1, 1.5, 2, 3, 5, 7.5, 10) if m * decade >= size * (1 - 1e-12))
