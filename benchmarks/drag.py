"""python benchmarks/drag.py [NAME ...]: each figure's drag rate in the browser engine.

Every slider that a figure opens with is swept from end to end in 1.5 s, and the slowest is reported.
`six-elements` is the bench with six lenses and 100 rays, of which one lens is moved.
"""

import json
import sys
from urllib.parse import urlencode

from harness import SWEEP, chromium, live_figure, new_page, server

from sphl_app.engine.catalog import folders

LENS = {"type": "lens", "r1": 150, "r2": -150, "thickness": 5, "rim": {"shape": "cylinder", "radius": 15}}
SIX = {
    "elements": [LENS | {"position": [30 * place, 0]} for place in range(6)],
    "sources": [{"type": "beam", "position": [-30, 0], "height": 16, "count": 100}],
    "pins": [{"element": 2, "key": "position.0", "low": 40, "high": 80}],
}
PATHS = {name: f"figure/{name}" for name in folders()}
PATHS["six-elements"] = f"bench?{urlencode({'scene': json.dumps(SIX)})}"

with server() as (site, _), chromium() as browser:
    print("| figure | updates/s | slowest slider | refined after (ms) |\n|---|---|---|---|")
    for name in sys.argv[1:] or PATHS:
        page = new_page(browser)
        sliders = live_figure(page, site + PATHS[name]).locator("input[type=range]:visible:enabled")
        handles = sliders.element_handles()
        handles[0].evaluate(SWEEP, 0.5)  # the browser compiles hot code in the first moments of use
        swept = [(*each.evaluate(SWEEP, 1.5), each.get_attribute("name")) for each in handles]
        (rate, _, slowest), wait = min(swept), max(each[1] for each in swept)
        print(f"| `{name}` | {rate:.0f} | `{slowest}` | {wait:.0f} |", flush=True)
        page.close()
