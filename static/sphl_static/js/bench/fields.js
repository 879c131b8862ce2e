// The rows of the inspector. Python says which there are; each sends back its key and what was entered.

import { button, element, icon } from "sphl/dom.js";

/**
 * @typedef {Record<string, any>} Field
 * @typedef {(gesture: string, detail: Record<string, unknown>) => void} Send
 * @typedef {{root: HTMLElement, show: (field: Field, settled: boolean) => unknown}} Row
 */

const PIN = "M3 12h6m6 0h6M12 9a3 3 0 0 0 0 6a3 3 0 0 0 0-6";
const CATALOG = "sphl-catalog"; // the id of the list that all boxes for a material's name share
const PAUSE = 700; // ms after the last key, when a title or caption is taken

/** @param {EventTarget | null} node @returns {node is HTMLInputElement | HTMLTextAreaElement} */
export const isTextBox = (node) => node instanceof Element && node.matches("textarea, input[type=text]");

/** The number one step up or down, in its second digit or with Shift its third. @param {string} text @param {KeyboardEvent} event */
function stepped(text, { key, shiftKey }) {
  const value = Number(text.replace(",", ".")), size = Math.floor(Math.log10(Math.abs(value) || 10)) - 1;
  const step = 10 ** (Math.min(Number.isInteger(value) ? Math.max(size, 0) : size, 0) - Number(shiftKey));
  return String(+(value + (key === "ArrowUp" ? step : -step)).toPrecision(10));
}

/** @param {HTMLInputElement | HTMLTextAreaElement} box @param {Field} field @param {Send} send */
function typed(box, { key }, send) {
  let typing = false;
  box.addEventListener("input", () => typing = true);
  box.addEventListener("blur", () => typing = false);
  box.addEventListener("change", () => {
    typing = false;
    send("enter", { key, text: box.value });
  });
  /** @param {Field} field @param {boolean} settled */
  return ({ value, blank }, settled) => {
    box.placeholder = blank ?? "";
    if (!typing && (settled || !box.matches(":focus")) && box.value !== value) box.value = value;
  };
}

/** @param {Field} field @param {HTMLElement} input @param {...(Node | string)} after */
function labeled({ label }, input, ...after) {
  input.ariaLabel = label;
  const name = element("label", {}, element("span", {}, label), input);
  return element("div", { class: "field" }, name, ...after);
}

/** @type {Record<string, (field: Field, send: Send) => Row>} */
export const ROWS = {
  box(field, send) {
    const { key, label, unit } = field,
      box = element("input", { type: "text", name: key, spellcheck: "false" });
    const pin = button("", () => send("act", { key, act: "pin" })), show = typed(box, field, send);
    let number = false;
    pin.append(icon("0 0 24 24", PIN));
    pin.title = pin.ariaLabel = `Pin as a slider: ${label}`;
    box.addEventListener("keydown", (event) => {
      if (!number || !["ArrowUp", "ArrowDown"].includes(event.key)) return;
      event.preventDefault();
      box.value = stepped(box.value, event);
      box.dispatchEvent(new Event("change", { bubbles: true }));
    });
    box.addEventListener("focus", () => box.select());
    const words = ["name", "label"].includes(key.split(".").at(-1));
    const root = words
      ? labeled(field, box)
      : labeled(field, box, element("span", { class: "unit" }, unit), pin);
    return {
      root,
      show(field, settled) {
        show(field, settled);
        number = field.number;
        pin.hidden = typeof field.pin !== "boolean";
        pin.ariaPressed = String(Boolean(field.pin));
      },
    };
  },

  prose(field, send) {
    const { key, rows } = field, box = element("textarea", { name: key, rows });
    let timer = 0;
    box.addEventListener("input", () => {
      clearTimeout(timer);
      timer = setTimeout(() => send("enter", { key, text: box.value }), PAUSE);
    });
    box.addEventListener("change", () => clearTimeout(timer));
    const root = labeled(field, box);
    root.classList.add("prose");
    return { root, show: typed(box, field, send) };
  },

  choice(field, send) {
    const options = field.options.map((/** @type {string} */ each) =>
      new Option(field.texts?.[each] ?? each.replace("_", " "), each)
    );
    const list = element("select", { name: field.key }, ...options);
    list.addEventListener("change", () => send("enter", { key: field.key, text: list.value }));
    return { root: labeled(field, list), show: ({ value }, settled) => settled && (list.value = value) };
  },

  search(field, send) {
    const box = element("input", { type: "text", name: field.key, spellcheck: "false", list: CATALOG });
    const root = labeled(field, box), show = typed(box, field, send);
    return {
      root,
      show(field, settled) {
        show({ ...field, blank: "any name" }, settled);
        if (!field.names || root.querySelector("datalist")) return;
        const names = field.names.split(" ").map((/** @type {string} */ name) => new Option("", name));
        box.before(element("datalist", { id: CATALOG }, ...names));
      },
    };
  },

  flag({ key, label }, send) {
    const box = element("input", { type: "checkbox", role: "switch", name: key });
    box.addEventListener("change", () => send("enter", { key, text: String(box.checked) }));
    const root = element("label", { class: "toggle" }, element("span", { class: "name" }, label), box);
    return { root, show: ({ value }, settled) => settled && (box.checked = value) };
  },

  heading({ key, label, act }, send) {
    const remove = button("Remove", () => send("act", { key, act }));
    remove.ariaLabel = `Remove ${label.toLowerCase()}`;
    return { root: element("div", { class: "part" }, element("h3", {}, label), remove), show() {} };
  },

  button({ key, label, act }, send) {
    return {
      root: element("div", { class: "actions" }, button(label, () => send("act", { key, act }))),
      show() {},
    };
  },
};
