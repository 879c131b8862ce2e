"""Cuts the fonts down to what the pages use: `python -m build_hooks.fonts NODE_MODULES OUT`."""

import io
import shutil
import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.varLib import instancer

LATIN_AND_GREEK = "20-7E,A0-FF,131,152-153,2C6,2DC,302-304,307,391-3C9,3D1,3D5,3F5"
PUNCTUATION = "2002-200B,2010-2016,2018-201E,2020-2022,2026,202F,2030,2032-2034,2039-203A,2044"
SCRIPTS = "2B0,2B2-2B3,2E1-2E3,1D40,1D62-1D65,2070-209C,2C7C"
SIGNS = (
    "2113,2126,212B,2190-2199,21A9-21AA,21BA-21BB,21D0-21D4,2202,2205-2208,220F,2211-2213,2215,2217-221A,"
    "221D-2220,2223,2225,222B,223C,2243,2248,2260-2261,2264-2265,226A-226B,2295,2297,2299,22A5,22C5,22EF,27E8-27E9"
)
SHAPES = "25A0-25A1,25B2-25B3,25B6-25B7,25BC-25BD,25C0-25C1,25C6-25C7,25CB,25CF,26A0,2713,2717"
TEXT = ",".join([LATIN_AND_GREEK, PUNCTUATION, SCRIPTS, SIGNS, SHAPES])
# A page finds a caption's other letters on the reader's system. A PNG may be drawn where there are no fonts.
CAPTIONS = f"{TEXT},100-24F,370-52F,1E00-1EFF"
# MathML sets a variable as its twin among the mathematical letters: bold, italic, script and Greek.
MATH_LETTERS = "210E-2112,211B-211D,212C,2130-2131,2133,1D400-1D467,1D49C-1D4B5,1D6E2-1D71B"
MATH_MARKS = "AF,2C7,2D9,305,20D7,203E,2061-2064,222C,222E,22EE,22F1,2308-230B,23DE-23DF,27F6,27F9"
MATH = ",".join([LATIN_AND_GREEK, PUNCTUATION, SIGNS, MATH_LETTERS, MATH_MARKS])

TEXT_FEATURES = ["kern", "mark", "ccmp", "locl", "tnum", "case", "sups", "subs"]
MATH_FEATURES = ["kern", "mark", "ccmp", "ssty", "dtls", "flac"]

# Copied whole: the license reserves the name Charis for unchanged fonts.
SERIF_STYLES = {"serif": "400-normal", "serif-bold": "700-normal", "serif-italic": "400-italic"}


def write_fonts(npm: Path, out: Path) -> None:
    out.mkdir()
    inter = npm / "inter-ui"
    variable = _subset(inter / "variable/InterVariable.woff2", TEXT, TEXT_FEATURES)
    sans = instancer.instantiateVariableFont(variable, {"opsz": None, "wght": (400, 700)})
    _save(sans, out / "sans.woff2")
    _save(_subset(inter / "web/Inter-Regular.woff2", CAPTIONS, TEXT_FEATURES), out / "sans.ttf")
    _save(_subset(inter / "web/Inter-Bold.woff2", CAPTIONS, TEXT_FEATURES), out / "sans-bold.ttf")

    for name, style in SERIF_STYLES.items():
        source = npm / f"@fontsource/charis-sil/files/charis-sil-latin-{style}.woff2"
        shutil.copyfile(source, out / f"{name}.woff2")

    stix = npm / "@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2"
    _save(_subset(stix, MATH, MATH_FEATURES), out / "math.woff2")
    # Inter lacks a few signs, such as ∥ ⊥ ∠ ∝. A page takes them from math.woff2, and resvg from here.
    _save(_subset(stix, SIGNS, []), out / "signs.ttf")


def _subset(path: Path, unicodes: str, features: list[str]) -> TTFont:
    font = TTFont(path, recalcTimestamp=False)
    subsetter = subset.Subsetter(subset.Options(layout_features=features, hinting=False))
    subsetter.populate(unicodes=subset.parse_unicodes(unicodes))
    subsetter.subset(font)
    # Saved and read again, because the instancer cannot take tables that were subset in memory.
    buffer = io.BytesIO()
    font.flavor = None
    font.save(buffer)
    return TTFont(buffer, recalcTimestamp=False)


def _save(font: TTFont, path: Path) -> None:
    font.flavor = "woff2" if path.suffix == ".woff2" else None
    font.save(path)


if __name__ == "__main__":
    write_fonts(Path(sys.argv[1]), Path(sys.argv[2]))
