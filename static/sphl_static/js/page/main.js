// The script of every page, served or exported.

import { reducedMotion } from "sphl/dom.js";
import { config, loadPacked } from "sphl/page/assets.js";
import { displayButtons, restoreDisplay } from "sphl/page/display.js";
import { Engines } from "sphl/page/engines.js";
import { mountFigure } from "sphl/page/mount.js";

restoreDisplay();
document.querySelector("header .display")?.append(...displayButtons());

/** @type {Engines} */
const engines = new Engines(() =>
  figures.filter(({ visible }) => visible).map(({ spec, values }) =>
    JSON.stringify({ figure: spec.name, values })
  )
);
const roots = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-figure]")]);
const figures = roots.map((root) => mountFigure(root, engines));

// Download needs these, and should outlive the server.
engines.addEventListener("change", () => {
  if (config.mode !== "file") Promise.allSettled([config.files.shell, config.files.notices].map(loadPacked));
}, { once: true });

for (
  const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("a[data-values]"))
) {
  const figure = figures.find(({ root }) => `#${root.id}` === link.getAttribute("href"));
  link.addEventListener("click", (event) => {
    event.preventDefault();
    figure?.root.scrollIntoView({ block: "nearest", behavior: reducedMotion() ? "instant" : "smooth" });
    figure?.glide({ ...figure.start, ...JSON.parse(link.dataset.values ?? "{}") });
  });
}

// In a slide, Escape hands the keys back to the deck.
addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || self === top || document.querySelector("dialog[open]")) return;
  /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
  parent.focus();
});
