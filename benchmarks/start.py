"""python benchmarks/start.py: seconds from asking for a page until it can be read, seen and used.

Each is the median of three visits with an empty cache. A chapter's first figure is scrolled into view.
"""

from statistics import median

from harness import chromium, new_page, server

from sphl_app.course import CHAPTERS

WATCH = """window.times = {};
addEventListener("DOMContentLoaded", () => {
  const figure = document.querySelector("[data-figure]");
  figure.scrollIntoView({ block: "nearest" });
  new MutationObserver(() => {
    const { frame, state, engine } = figure.dataset, now = performance.now() / 1000;
    if (frame > 0) times.picture ??= now;
    if (state === "ready") times.ready ??= now;
    if (state === "ready" && engine === "browser") times.live ??= now;
  }).observe(figure, { attributes: true });
});"""
READ = """[performance.getEntriesByName("first-contentful-paint")[0].startTime / 1000,
  times.picture, times.ready, times.live]"""

with server() as (site, _), chromium() as browser:
    print(
        "| page | prose | first picture | answers its controls | browser engine live |\n|---|---|---|---|---|"
    )
    for path in ["", *CHAPTERS, "bench", "figure/lens"]:
        visits = []
        for _ in range(3):
            page = new_page(browser)
            page.add_init_script(WATCH)
            page.goto(site + path)
            page.wait_for_function("times.live", polling=200)
            visits.append(page.evaluate(READ))
            page.close()
        print(f"| `/{path}` |", *(f"{median(each):.2f} |" for each in zip(*visits, strict=True)), flush=True)
