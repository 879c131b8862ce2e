/** @import {Control} from "sphl/types.js" */
/** @import {Figure} from "sphl/figure/figure.js" */
/** @import {Widget} from "sphl/controls/panel.js" */
import { element, icon } from "sphl/dom.js";

const MOST_LETTERS = 34; // longer rows of captions become a list

/** @param {Figure} figure @param {Control} control @returns {Widget} */
export function choice(figure, { name, label, options, icons, presets }) {
  /** @type {[string, string][]} */
  const pairs = options;
  /** @param {string} value */
  const choose = (value) => figure.set({ ...presets[value], [name]: value });
  const caption = element("div", { class: "caption" }, element("span", { class: "name" }, label));
  const pictured = Object.keys(icons).length > 0;
  if (!pictured && pairs.map(([, text]) => text).join("  ").length > MOST_LETTERS) {
    const list = element(
      "select",
      { name, "aria-label": label },
      ...pairs.map(([value, text]) => new Option(text, value)),
    );
    list.addEventListener("change", () => choose(list.value));
    return {
      root: element("div", { class: "control choice" }, caption, list),
      show: (value) => list.value = value,
    };
  }
  // A click, unlike a change, also brings back the preset of the option that is already chosen.
  const radios = pairs.map(([value, text]) =>
    element("input", { type: "radio", name, value, "aria-label": text, onclick: () => choose(value) })
  );
  const keys = pairs.map(([value, text], i) =>
    element(
      "label",
      { title: pictured && text },
      radios[i],
      pictured ? icon("0 0 24 24", icons[value]) : text,
    )
  );
  const chosen = pictured ? caption.appendChild(element("span")) : null;
  const group = element("div", { class: "keys", role: "radiogroup", "aria-label": label }, ...keys);
  return {
    root: element("div", { class: "control choice" }, caption, group),
    show(value) {
      for (const radio of radios) radio.checked = radio.value === value;
      if (chosen) chosen.textContent = new Map(pairs).get(value) ?? value;
    },
  };
}

/** @param {Figure} figure @param {Control} control @returns {Widget} */
export function toggle(figure, { name, label }) {
  const box = element("input", { type: "checkbox", role: "switch", name });
  box.addEventListener("change", () => figure.set({ [name]: box.checked }));
  return {
    root: element("label", { class: "control toggle" }, box, element("span", { class: "name" }, label)),
    show: (value) => box.checked = value,
  };
}
