/** @import {Mark, View} from "sphl/types.js" */
/** @import {Figure} from "sphl/figure/figure.js" */
import { cssColor, element, setText, syncChildren } from "sphl/dom.js";

/** One cell of a figure's grid: a heading and a legend over a body that a subclass fills. */
export class Pane {
  #title = element("b");
  #subtitle = element("span", { class: "subtitle" });
  #legend = element("span", { class: "legend" });
  #heading = element("div", { class: "heading" }, this.#title, this.#subtitle, this.#legend);
  body = element("div", { class: "body" });

  /** @param {Figure} figure @param {string} name @param {View} view */
  constructor(figure, name, view) {
    this.figure = figure;
    this.view = view;
    this.root = element("div", { class: `pane ${view.kind}`, "data-view": name }, this.#heading, this.body);
    this.root.style.gridArea = name;
  }

  /** @param {View} view */
  show(view) {
    this.view = view;
    /** @type {Mark[]} */
    const named = (view.marks ?? []).filter((/** @type {Mark} */ mark) =>
      mark.name && mark.kind !== "handle"
    );
    setText(this.#title, view.title);
    setText(this.#subtitle, view.subtitle);
    syncChildren(this.#legend, named, () => element("span"), (key, mark) => {
      setText(key, mark.name);
      key.dataset.shape = mark.shape ?? (mark.dashed ? "dashed" : mark.fill ? "patch" : "line");
      key.style.setProperty("--color", cssColor(mark.color));
    });
    this.#heading.hidden = !view.title && !named.length;
  }

  /** Draws the view as it is now. @param {boolean} _restyled whether the size or the theme has changed */
  paint(_restyled) {}

  get animated() {
    return false;
  }

  dispose() {
    this.root.remove();
  }
}
