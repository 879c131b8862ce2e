import { channels } from "sphl/paint/pixels.js";
import { Projector, THEMES, Type } from "sphl/paint/style.js";

/** @typedef {{color: (name: string) => string, light: boolean, size: number, weight: number}} Look */

/** @param {boolean} light @returns {Pick<Look, "color" | "light">} */
function colors(light) {
  const { palette, spectral } = THEMES[light ? "light" : "dark"];
  /** @param {string} hex */
  const scaled = (hex) =>
    "#" + channels(hex).map((c) => Math.round(spectral * c).toString(16).padStart(2, "0")).join("");
  return {
    color: (name) => (name.startsWith("#") ? scaled(name) : palette[/** @type {"ink"} */ (name)]),
    light,
  };
}

/** The theme and the scale, as the style sheet has them now. @param {HTMLElement} root @returns {Look} */
export function readLook(root) {
  const style = getComputedStyle(root), size = parseFloat(style.fontSize) / Type.usual || 1;
  const light = channels(style.getPropertyValue("--stage").trim())[1] > 128;
  const weight = Math.max(size, 0.8) * (root.closest("[data-projector]") ? Projector.weight : 1);
  return { ...colors(light), size, weight };
}

/** The same scale in the dark theme. @param {Look} look @returns {Look} */
export const darkened = (look) => (look.light ? { ...look, ...colors(false) } : look);
