/** @import {Editor} from "sphl/bench/editor.js" */
import { button, element, icon } from "sphl/dom.js";

const DRAGGED = "application/x-sphl-entry";

/** The things to add: press one, or drag it to its place. @param {Editor} editor */
export function palette(editor) {
  const root = element("div", { class: "palette", role: "group", "aria-label": "Add to the bench" });
  /** @param {string[]} pair */
  const entry = ([label, outline]) => {
    const key = button(label, () => editor.send("add", { entry: label }));
    key.prepend(icon("0 0 24 24", outline));
    key.draggable = true;
    key.addEventListener("dragstart", (event) => event.dataTransfer?.setData(DRAGGED, label));
    return key;
  };
  editor.onUpdate((facts) => {
    if (root.childElementCount) return;
    root.append(
      ...facts.palette.flatMap(([name, entries]) => [element("h3", {}, name), ...entries.map(entry)]),
    );
  });

  /** @param {DragEvent} event */
  const welcome = (event) =>
    event.dataTransfer?.types.includes(DRAGGED) &&
    editor.stage?.root.contains(/** @type {Node} */ (event.target));
  editor.figure.views.root.addEventListener("dragover", (event) => welcome(event) && event.preventDefault());
  editor.figure.views.root.addEventListener("drop", (event) => {
    if (!welcome(event)) return;
    event.preventDefault();
    const detail = { entry: event.dataTransfer?.getData(DRAGGED), dropped: !editor.figure.values.space };
    editor.send("add", detail, editor.stage?.locate(event));
    editor.stage?.canvas.focus({ preventScroll: true });
  });
  return root;
}
