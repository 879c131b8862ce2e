// How summed light becomes color. Light is in units of the source's own, and is looked up by the upper half
// of its 32 bits, which is a logarithmic scale in steps of under 1 %.

import { channels } from "sphl/paint/pixels.js";
import { Film, THEMES } from "sphl/paint/style.js";

const { stops } = Film;
const [FAINTEST, BRIGHTEST] = [stops[0], stops[stops.length - 1]].map((exponent) => (127 + exponent) << 7);
const LIGHTS = new Float32Array(Uint32Array.from({ length: BRIGHTEST + 1 }, (_, step) => step << 16).buffer);

/** One of the film's curves, between its stops. @param {number[]} curve @param {number} step */
function read(curve, step) {
  const place = (Math.log2(LIGHTS[step]) - stops[0]) / (stops[1] - stops[0]);
  const before = Math.min(Math.floor(place), stops.length - 2);
  return curve[before] + (place - before) * (curve[before + 1] - curve[before]);
}

const OPACITIES = new Uint8Array(1 << 16).fill(255, BRIGHTEST);
for (let step = FAINTEST; step < BRIGHTEST; step++) {
  OPACITIES[step] = Math.round(255 * read(Film.opacity, step));
}

/** @type {Map<string, Uint32Array>} */
const tables = new Map();

/** The pixel for each strength of light of one color. @param {string} color @param {boolean} paper */
function shades(color, paper) {
  const known = tables.get(color + paper);
  if (known) return known;
  const table = new Uint32Array(1 << 15), bytes = new Uint8ClampedArray(table.buffer), tint = channels(color);
  const theme = THEMES[paper ? "light" : "dark"];
  for (let step = FAINTEST; step <= BRIGHTEST; step++) {
    const gain = read(theme.gain, step), lift = read(theme.lift, step);
    for (let k = 0; k < 3; k++) bytes[4 * step + k] = gain * tint[k] + lift;
    bytes[4 * step + 3] = OPACITIES[step];
  }
  if (tables.size > 15) tables.clear();
  tables.set(color + paper, table.fill(table[BRIGHTEST], BRIGHTEST));
  return table;
}

/** @param {Float32Array} film @param {Uint8ClampedArray} pixels @param {string} color @param {boolean} paper */
export function developOne(film, pixels, color, paper) {
  const table = shades(color, paper),
    bits = new Uint32Array(film.buffer),
    words = new Uint32Array(pixels.buffer);
  for (let i = 0; i < words.length; i++) words[i] = table[bits[i] >>> 16];
}

/**
 * The film holds red, green and blue for each pixel. They are scaled together, so a color keeps its hue.
 * @param {Float32Array} film @param {Uint8ClampedArray} pixels @param {boolean} paper
 */
export function developThree(film, pixels, paper) {
  const { pure, white } = THEMES[paper ? "light" : "dark"];
  const bits = new Int32Array(film.buffer), words = new Uint32Array(pixels.buffer);
  for (let i = 0, at = 0; i < words.length; i++, at += 3) {
    const opacity = OPACITIES[Math.max(bits[at], bits[at + 1], bits[at + 2]) >>> 16];
    words[i] = 0;
    if (!opacity) continue;
    const r = film[at], g = film[at + 1], b = film[at + 2], most = Math.max(r, g, b);
    const scale = (pure + (white - pure) * Math.min(r, g, b) / most) / most;
    words[i] = (r * scale) | (g * scale) << 8 | (b * scale) << 16 | opacity << 24;
  }
}
