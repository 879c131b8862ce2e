import { channels } from "sphl/paint/pixels.js";

/** @typedef {{color: (name: string) => string, light: boolean, size: number, weight: number}} Look */

const USUAL_TYPE = 14; // pixels; marks are specified at this size of type, and grow with it

/** The theme and the scale, as the style sheet has them now. @param {HTMLElement} root @returns {Look} */
export function readLook(root) {
  const style = getComputedStyle(root), size = parseFloat(style.fontSize) / USUAL_TYPE || 1;
  const light = channels(style.getPropertyValue("--stage").trim())[1] > 128;
  /** @type {Record<string, string>} */
  const known = {};
  /** A spectral color is made for a dark stage, so on paper it is darkened. @param {string} hex */
  const literal = (hex) =>
    light ? "#" + channels(hex).map((c) => Math.round(0.72 * c).toString(16).padStart(2, "0")).join("") : hex;
  return {
    color: (name) =>
      name.startsWith("#") ? literal(name) : known[name] ??= style.getPropertyValue(`--${name}`).trim(),
    light,
    size,
    weight: Math.max(size, 0.8) * (parseFloat(style.getPropertyValue("--weight")) || 1),
  };
}
