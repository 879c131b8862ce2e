// The Panel component of a notebook or someone's own app: one figure, computed by their Python.

import { element } from "sphl/dom.js";
import { Figure } from "sphl/figure/figure.js";
import { openChannel } from "sphl/panel/channel.js";

/** @param {{model: any}} component */
export function render({ model }) {
  const { spec, values, theme } = model;
  const root = element("figure", {
    class: "sphl",
    "data-figure": spec.name,
    "data-state": "loading",
    "data-engine": "server",
  });
  const holder = element("div", { "data-theme": theme }, root);
  // A notebook would take the keys for its own shortcuts.
  holder.addEventListener("keydown", (event) => event.stopPropagation());
  const host = {
    ask: openChannel(model).ask,
    bokeh: () => Promise.resolve(Reflect.get(globalThis, "Bokeh")),
  };
  const figure = new Figure(root, spec, host, values);
  let sent = "";
  figure.addEventListener("visible", () => figure.set({}), { once: true });
  figure.addEventListener("frame", async () => {
    if (spec.script) await (await import(spec.script)).extend(figure);
    root.dataset.state = "ready";
  }, { once: true });
  figure.addEventListener("settle", () => {
    sent = JSON.stringify(figure.good.values);
    model.values = { ...figure.good.values };
  });
  model.on("values", () => JSON.stringify(model.values) === sent || figure.set(model.values));
  model.on("theme", () => {
    holder.dataset.theme = model.theme;
    figure.views.restyle();
  });
  return holder;
}
