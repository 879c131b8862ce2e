"""Named colors. A word in the prose, its slider and its object share one of these names."""

DARK = {
    "stage": "#0d1118",
    "panel": "#171c27",
    "faint": "#2b3344",
    "muted": "#9aa5bc",
    "ink": "#e4e9f4",
    "glass": "#6fb1ff",
    "amber": "#ffd166",
    "orange": "#ff9538",
    "blue": "#5cb6ff",
    "pink": "#ff7ac0",
    "green": "#55d6a0",
    "violet": "#b7a0ff",
    "red": "#ff7b72",
}

# Every hue has a contrast of 4.5 or more on paper, so it can also color a word.
LIGHT = {
    "stage": "#ffffff",
    "panel": "#f3f2ee",
    "faint": "#d8d9de",
    "muted": "#586074",
    "ink": "#1d212b",
    "glass": "#2f7fd6",
    "amber": "#8f6000",
    "orange": "#b34a00",
    "blue": "#0a66c2",
    "pink": "#bd2779",
    "green": "#0e7a50",
    "violet": "#6a45d6",
    "red": "#c42b22",
}
