// The theme and projector mode belong to the page. A link sets them for one visit; the buttons remember them.

import { button } from "sphl/dom.js";

const KEY = "sphl-display";
const { dataset } = document.documentElement;

/** @param {{theme?: string, projector?: boolean}} display */
export function setDisplay({ theme, projector }) {
  if (theme) dataset.theme = theme;
  if (projector !== undefined) document.documentElement.toggleAttribute("data-projector", projector);
  dispatchEvent(new Event("sphl-display"));
}

/** The display as parts of a link. */
export const displayQuery =
  () => [dataset.theme && `theme=${dataset.theme}`, "projector" in dataset && "projector=on"];

/** A sandboxed frame has no storage. @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(localStorage);
  } catch { /* the choice then lasts until the page is closed */ }
}

/** A frame in someone's slide looks as its link says, whatever this reader once chose. */
export function restoreDisplay() {
  if (self === top) withStorage((storage) => setDisplay(JSON.parse(storage.getItem(KEY) ?? "{}")));
}

export function displayButtons() {
  /** @param {{theme?: string, projector?: boolean}} display */
  const choose = (display) => {
    setDisplay(display);
    const chosen = { theme: dataset.theme, projector: "projector" in dataset };
    if (self === top) withStorage((storage) => storage.setItem(KEY, JSON.stringify(chosen)));
  };
  const theme = button("", () => choose({ theme: dataset.theme === "light" ? "dark" : "light" }));
  const projector = button("Projector", () => choose({ projector: !("projector" in dataset) }));
  const show = () => {
    theme.textContent = dataset.theme === "light" ? "Dark" : "Light";
    theme.ariaLabel = `${theme.textContent} theme`;
    projector.ariaPressed = String("projector" in dataset);
  };
  addEventListener("sphl-display", show);
  show();
  return [theme, projector];
}
