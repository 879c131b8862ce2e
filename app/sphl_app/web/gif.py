"""Pictures as a GIF that loops, and is small enough to mail."""

import io
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageChops

MOST_BYTES = 5_000_000
# Tried in turn until the file fits: its colors and how they are chosen, one frame kept in how many, and its
# share of the width. Few colors would lose faint fringes, so frames go before them, and sharpness last.
_SMOOTH, _COMPACT = Image.Quantize.MEDIANCUT, Image.Quantize.MAXCOVERAGE
_ECONOMIES = (
    (255, _SMOOTH, 1, 1),
    (255, _COMPACT, 1, 1),
    (128, _SMOOTH, 2, 1),
    (160, _COMPACT, 2, 1),
    (64, _COMPACT, 2, 1),
    (32, _COMPACT, 2, 0.8),
    (32, _COMPACT, 3, 0.64),
    (16, _COMPACT, 4, 0.5),
)


def on_one_canvas(pngs: Sequence[bytes], color: str) -> list[Image.Image]:
    """A still is as tall as its lines of readouts make it."""
    pictures = [Image.open(io.BytesIO(each)) for each in pngs]
    size = pictures[0].width, max(each.height for each in pictures)
    canvases = [Image.new("RGB", size, color) for _ in pictures]
    for canvas in canvases:
        canvas.paste(pictures.pop(0))
    return canvases


def _change(one: Image.Image, other: Image.Image) -> float:
    return float(np.asarray(ImageChops.difference(one, other)).mean())


def closed(pictures: Sequence[Image.Image]) -> list[Image.Image]:
    """A loop. The last picture is dropped if it repeats the first; if not, the end fades into the start."""
    if _change(pictures[-1], pictures[0]) <= _change(pictures[0], pictures[1]) / 2:
        return list(pictures[:-1])
    count = len(pictures) // 5
    ends = enumerate(zip(pictures[-count:], pictures, strict=False), 1)
    return [*pictures[count:-count], *(Image.blend(end, start, n / (count + 1)) for n, (end, start) in ends)]


def _palette(pictures: Sequence[Image.Image], colors: int, method: Image.Quantize) -> Image.Image:
    """One for all frames, so that what stands still does not flicker.

    A color counts by the root of its area, or the background would leave none for a thin ray.
    """
    pixels = np.concatenate([np.asarray(each)[::3, ::3] for each in pictures[:: len(pictures) // 8 + 1]])
    codes, areas = np.unique(pixels.astype(np.uint32) @ np.array([1 << 16, 1 << 8, 1]), return_counts=True)
    sample = np.repeat(codes, np.ceil(np.sqrt(areas)).astype(int))
    strip = np.stack([sample >> 16, sample >> 8, sample], axis=-1).astype(np.uint8)
    return Image.fromarray(strip[None]).quantize(colors, method, kmeans=2)


def encode_gif(pictures: Sequence[Image.Image], pace: float, there_and_back: bool) -> bytes:
    """`pace` is the seconds from one picture to the next. Going there and back, it rests at each end."""
    for colors, method, stride, share in _ECONOMIES:
        count = max(len(pictures) // stride, min(len(pictures), 8))
        places = np.linspace(0, len(pictures) - there_and_back, count, endpoint=there_and_back)
        size = round(share * pictures[0].width), round(share * pictures[0].height)
        palette = _palette(pictures, colors, method)
        frames = [
            pictures[round(place)].resize(size).quantize(palette=palette, dither=Image.Dither.NONE)
            for place in places
        ]
        times = [max(round(1000 * pace * len(pictures) / count, -1), 20)] * count  # ms
        if there_and_back:
            times[0] = times[-1] = max(times[0], 600)
            frames, times = frames + frames[-2:0:-1], times + times[-2:0:-1]
        file = io.BytesIO()
        frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=times, loop=0)
        if file.tell() < MOST_BYTES:
            break
    return file.getvalue()
