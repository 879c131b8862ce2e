/** @import {Control} from "sphl/types.js" */
/** @import {Figure} from "sphl/figure/figure.js" */
import { onSlide } from "sphl/controls/finger.js";
import { scaleOf, valueText } from "sphl/controls/scale.js";
import { clamp, element, setText } from "sphl/dom.js";

const CATCH = 0.008; // how near a marked value the thumb snaps to it, as a part of its travel
/** @type {Record<string, number>} */
const STRIDES = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -10, PageUp: 10 };

/** The list of materials beside an index. @param {Figure} figure @param {Control} control */
function materials(figure, { name, label, names }) {
  const options = Object.keys(names).map((each) => new Option(each.replace("_", " "), each));
  const list = element(
    "select",
    { name, "aria-label": `${label}, by name` },
    new Option("index", ""),
    ...options,
  );
  list.addEventListener(
    "change",
    () => figure.set({ [name]: list.value || +names[figure.values[name]].toFixed(4) }),
  );
  return list;
}

/**
 * A native slider, with a box that takes an exact value.
 * @param {Figure} figure @param {Control} control
 * @returns {import("sphl/controls/panel.js").Widget}
 */
export function slider(figure, control) {
  const { name, label, unit } = control, scale = scaleOf(control), { min, max } = scale, travel = max - min;
  const stepped = control.whole && control.scale !== "log";
  const range = element("input", {
    type: "range",
    name,
    min,
    max,
    step: stepped ? 1 : "any",
    "aria-label": label,
  });
  const box = element("input", { type: "text", "aria-label": `${label}, exact value`, autocomplete: "off" });
  const suffix = element("span", { class: unit === "°" ? "" : "unit" });
  const list = control.names ? materials(figure, control) : null;
  let typing = false, sliding = false, resting = min;

  /** @param {number} position @param {boolean} draft */
  const slide = (position, draft) => {
    const stop = scale.stops.find(([value]) => Math.abs(scale.place(value) - position) < CATCH * travel);
    sliding = draft;
    figure.set({ [name]: stop ? stop[0] : scale.value(position) }, draft);
    sliding = false;
  };
  onSlide(range, slide, () => range.value = String(resting));
  range.addEventListener("keydown", (event) => {
    if (stepped || !(event.key in STRIDES) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const stride = STRIDES[event.key] * travel / (event.shiftKey ? 1000 : 100), before = figure.values[name];
    const value = scale.value(clamp(range.valueAsNumber + stride, min, max));
    const stuck = control.whole && value === before;
    if (stuck) figure.nudge({ [name]: before + Math.sign(stride) }, false);
    else if (event.shiftKey) figure.set({ [name]: value });
    else slide(scale.place(value), false);
  });
  box.addEventListener("focus", () => box.select());
  box.addEventListener("input", () => typing = true);
  box.addEventListener("blur", () => typing = false);
  box.addEventListener("change", () => {
    typing = false;
    figure.type(name, box.value);
  });

  const stops = scale.stops.map(([value, text]) => {
    const stop = element("span", { class: "stop", "aria-hidden": "true" }, text);
    stop.style.setProperty("--at", String((scale.place(value) - min) / travel));
    return stop;
  });
  const caption = element(
    "div",
    { class: "caption" },
    element("span", { class: "name" }, label),
    list ?? "",
    box,
    suffix,
  );
  return {
    root: element(
      "div",
      { class: "control slider" },
      caption,
      element("div", { class: "track" }, ...stops, range),
    ),
    show(value) {
      const text = valueText(control, value), shownUnit = value === "flat" ? "" : unit;
      resting = scale.place(value);
      if (!sliding) range.value = String(resting);
      if (!typing) box.value = text;
      if (list) list.value = typeof value === "string" ? value : "";
      box.style.width = `${Math.max(text.length, 3) + 0.8}ch`;
      setText(suffix, shownUnit);
      range.ariaValueText = `${text} ${shownUnit}`.trim();
    },
  };
}
