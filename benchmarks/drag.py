"""python benchmarks/drag.py [NAME ...]: each figure's drag rate in the browser engine.

Every slider that a figure opens with is swept for a second, and the slowest is reported.
"""

import sys

from harness import SWEEP, chromium, live_figure, new_page, server

from sphl_core.figures.catalog import folders

with server() as (site, _), chromium() as browser:
    print("| figure | updates/s | slowest slider | refined after (ms) |\n|---|---|---|---|")
    for name in sys.argv[1:] or folders():
        page = new_page(browser)
        sliders = live_figure(page, f"{site}figure/{name}").locator("input[type=range]:visible:enabled")
        handles = sliders.element_handles()
        handles[0].evaluate(SWEEP, 0.5)  # the browser compiles hot code in the first moments of use
        swept = [(*each.evaluate(SWEEP, 1), each.get_attribute("name")) for each in handles]
        (rate, _, slowest), wait = min(swept), max(each[1] for each in swept)
        print(f"| `{name}` | {rate:.0f} | `{slowest}` | {wait:.0f} |", flush=True)
        page.close()
