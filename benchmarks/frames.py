"""python benchmarks/frames.py [NAME ...]: what a frame of a drag costs in CPython, from request to reply.

Every slider that a figure opens with goes from end to end in 40 steps. The table gives the processor time of
the median frame, for the figure's quickest slider and for its slowest.
"""

import json
import statistics
import sys
import time

from sphl_app.engine.catalog import describe, find_figure, folders
from sphl_app.engine.service import answer

STEPS = 40


def value(control: dict, travel: float) -> float:
    if control["kind"] == "radius":
        return control["least"] / (2 * travel - 1)
    low, high = control["low"], control["high"]
    number = low * (high / low) ** travel if control["scale"] == "log" else low + (high - low) * travel
    return round(number) if control["whole"] else number


def milliseconds(name: str, defaults: dict, control: dict) -> float:
    times = []
    for step in range(STEPS):
        values = defaults | {control["name"]: value(control, (step + 0.5) / STEPS)}
        request, start = json.dumps({"figure": name, "draft": True, "values": values}), time.process_time()
        answer(request)
        times.append(time.process_time() - start)
    return 1000 * statistics.median(times)


print("| figure | quickest (ms) | slowest (ms) | slowest slider |\n|---|---|---|---|")
rows = []
for name in sys.argv[1:] or folders():
    controls = describe(find_figure(name))["controls"]
    defaults = {each["name"]: each["default"] for each in controls}
    times = sorted(
        (milliseconds(name, defaults, each), each["name"])
        for each in controls
        if each["kind"] in ("slider", "radius", "medium")
        and not (each["more"] or each["hidden"])
        and all(defaults[other] in options for other, options in each["when"].items())
    )
    if times:
        rows.append((times[0][0], times[-1][0]))
        print(f"| `{name}` | {times[0][0]:.1f} | {times[-1][0]:.1f} | `{times[-1][1]}` |", flush=True)
print("| median | {:.1f} | {:.1f} | |".format(*map(statistics.median, zip(*rows, strict=True))))
