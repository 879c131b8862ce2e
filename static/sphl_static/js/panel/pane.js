// The Panel component of a notebook or someone's own app: one figure, computed by their Python.

import { element } from "sphl/dom.js";
import { Figure } from "sphl/figure/figure.js";
import { openChannel } from "sphl/panel/channel.js";
import { shareValues } from "sphl/panel/values.js";

/** @param {{model: any}} component */
export function render({ model }) {
  const { spec, values, theme, display } = model;
  const root = element("figure", {
    class: "sphl",
    "data-figure": spec.name,
    "data-state": "loading",
    "data-engine": "server",
  });
  const still = model.still ? element("img", { src: model.still, alt: spec.title }) : null;
  const holder = element("div", { class: "holder", "data-theme": theme }, still ?? "", root);
  holder.toggleAttribute("data-projector", Boolean(display.projector));
  // A notebook would take the keys for its own shortcuts.
  holder.addEventListener("keydown", (event) => event.stopPropagation());
  const host = {
    ask: openChannel(model).ask,
    bokeh: () => Promise.resolve(Reflect.get(globalThis, "Bokeh")),
  };
  const figure = new Figure(root, spec, host, values, display.controls);
  if (display.paused) figure.play(false);
  figure.addEventListener("visible", async () => {
    figure.set({});
    await figure.idle();
    still?.remove();
  }, { once: true });
  figure.addEventListener("frame", async () => {
    if (spec.script) await (await (await import(spec.script)).extend(figure))?.();
    root.dataset.state = "ready";
  }, { once: true });
  shareValues(figure, model);
  model.on("theme", () => {
    holder.dataset.theme = model.theme;
    figure.views.restyle();
  });
  return holder;
}
