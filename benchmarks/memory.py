"""python benchmarks/memory.py [MINUTES]: the tab's memory, engine included, while the lens is dragged."""

import sys

from harness import SWEEP, chromium, live_figure, megabytes, new_page, server

with server() as (site, _), chromium() as browser:
    page = new_page(browser)
    slider = live_figure(page, f"{site}figure/lens").locator("input[name=r1]")
    session, tab = browser.new_browser_cdp_session(), page.context.new_cdp_session(page)
    for minute in range(1, 1 + int(sys.argv[1] if sys.argv[1:] else 10)):
        rate, _ = slider.evaluate(SWEEP, 60)
        tab.send("HeapProfiler.collectGarbage")
        processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
        held = max(megabytes(each["id"]) for each in processes if each["type"] == "renderer")
        print(f"minute {minute}: {held:.0f} MB, {rate:.0f} updates/s", flush=True)
