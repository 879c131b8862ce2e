/** @import {Editor} from "sphl/bench/editor.js" */
/** @import {Values} from "sphl/types.js" */
import { slider } from "sphl/controls/slider.js";
import { clamp, cssColor, element } from "sphl/dom.js";

/**
 * A pinned number as an ordinary slider. Its value lives in the scene, so the slider is given a stand-in for
 * the figure that turns what it sets into gestures.
 * @param {Editor} editor @param {Record<string, any>} pin @param {number} place
 */
function pinned(editor, pin, place) {
  const name = `pin${place + 1}`, values = { [name]: pin.value };
  let sliding = false;
  /** @param {unknown} value @param {boolean} [draft] */
  const send = (value, draft = false) => {
    sliding = draft;
    editor.send(`slide:${place}`, { value }, [0, 0], draft);
  };
  /** @param {Values} changed @param {boolean} [draft] */
  const set = (changed, draft) => {
    widget.show(values[name] = clamp(changed[name], pin.low, pin.high));
    send(values[name], draft);
  };
  const stops = pin.low < 0 && pin.high > 0 ? [[0, ""]] : [];
  const standIn = {
    values,
    set,
    nudge: set,
    type: (/** @type {string} */ _, /** @type {string} */ text) => send(text),
  };
  const widget = slider(/** @type {any} */ (standIn), /** @type {any} */ ({ ...pin, name, stops }));
  widget.root.style.setProperty("--color", cssColor(pin.color));
  /** While it is moved the slider is ahead of the scene, and must not be pulled back.
   * @param {number} value @param {boolean} settled */
  const show = (value, settled) => {
    if (!sliding && (settled || !widget.root.matches(":focus-within"))) widget.show(values[name] = value);
  };
  widget.show(pin.value);
  return { root: widget.root, show };
}

/** @param {Editor} editor */
export function pins(editor) {
  const root = element("form", { class: "controls pins", onsubmit: (event) => event.preventDefault() });
  /** @type {ReturnType<typeof pinned>[]} */
  let sliders = [], described = "";
  /** @param {boolean} settled */
  const show = (settled) => {
    const pins = editor.facts?.pins ?? [], now = JSON.stringify(pins.map((pin) => ({ ...pin, value: 0 })));
    if (now !== described) {
      sliders = pins.map((pin, place) => pinned(editor, pin, place));
      root.replaceChildren(...sliders.map((each) => each.root));
    }
    described = now;
    pins.forEach((pin, place) => sliders[place].show(pin.value, settled));
    root.hidden = !pins.length || (!editor.editing && editor.figure.controls.chosen?.length === 0);
  };
  editor.onUpdate(() => show(false));
  editor.figure.addEventListener("settle", () => show(true));
  return root;
}
