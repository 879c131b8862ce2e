// A beam is summed in floating point and then exposed like film. A canvas would round every faint ray to
// 8 bits before adding it, and takes several times as long over thousands of separate strokes.

/** @import {Brush, Mark} from "sphl/types.js" */
import { clipSegment } from "sphl/paint/clip.js";
import { channels } from "sphl/paint/pixels.js";

const STEPS = 2048;
const BRIGHTEST = 100; // in units of the source's own light; anything above is white
const PER_ROOT = (STEPS - 1) / Math.sqrt(BRIGHTEST);
const LONE_RAY = 4; // how bright a ray gets once it stands clear of its neighbors

/** How opaque light of this strength is. @param {number} light */
const exposure = (light) => 1 - Math.exp(-0.2 * light ** 0.9);
/** How far it has burned toward white. @param {number} light */
const burn = (light) => 1 - Math.exp(-((light / 32) ** 1.6));

/** @param {(light: number) => number} curve */
const tabulate = (curve) => Float32Array.from({ length: STEPS }, (_, i) => curve((i / PER_ROOT) ** 2));
const EXPOSURE = tabulate(exposure), BURN = tabulate(burn);
/** @param {number} light */
const step = (light) => (light < BRIGHTEST ? (Math.sqrt(light) * PER_ROOT) | 0 : STEPS - 1);

let film = new Float32Array(0);

/**
 * Adds one line. It is spread over three pixels by a quadratic B-spline, so that evenly spaced rays sum to
 * an even field instead of beating against the pixel grid.
 * @param {Float32Array} plane @param {number} width @param {number[]} line @param {number} light
 */
function expose(plane, width, [x0, y0, x1, y1], light) {
  const steep = Math.abs(y1 - y0) > Math.abs(x1 - x0);
  const along = steep ? width : 1, across = steep ? 1 : width;
  let u0 = steep ? y0 : x0, u1 = steep ? y1 : x1, v0 = steep ? x0 : y0, v1 = steep ? x1 : y1;
  if (u0 > u1) [u0, u1, v0, v1] = [u1, u0, v1, v0];
  const slope = (v1 - v0) / (u1 - u0), weight = light * Math.hypot(1, slope);
  const first = Math.ceil(u0 - 0.5), last = Math.ceil(u1 - 0.5);
  let v = v0 + (first + 0.5 - u0) * slope;
  for (let u = first; u < last; u++, v += slope) {
    const row = v | 0, past = v - row, at = u * along + row * across;
    const after = 0.5 * weight * past * past, before = 0.5 * weight * (1 - past) * (1 - past);
    plane[at - across] += before;
    plane[at] += weight - before - after;
    plane[at + across] += after;
  }
}

/** @param {Uint8ClampedArray} pixels @param {number[]} color @param {boolean} paper */
function developOne(pixels, color, paper) {
  const shades = new Uint8ClampedArray(4 * STEPS);
  for (let i = 0; i < STEPS; i++) {
    // The stronger channels saturate first, as in a photograph; on paper, strong light is darker ink.
    const tint = color.map((c) => (paper ? c * (1 - 0.6 * BURN[i]) : c + (c + 120) * 2 * BURN[i] ** 1.5));
    shades.set([...tint, 255 * EXPOSURE[i]], 4 * i);
  }
  const table = new Uint32Array(shades.buffer), words = new Uint32Array(pixels.buffer), plane = film;
  for (let i = 0; i < words.length; i++) words[i] = plane[i] > 0 ? table[step(plane[i])] : 0;
}

/** Scales the three channels together, so a color keeps its hue. @param {Uint8ClampedArray} pixels @param {boolean} paper */
function developThree(pixels, paper) {
  const count = pixels.length / 4, planes = film;
  pixels.fill(0);
  for (let i = 0; i < count; i++) {
    const r = planes[i], g = planes[i + count], b = planes[i + 2 * count], most = Math.max(r, g, b);
    if (most <= 0) continue;
    const scale = (paper ? 235 - 150 * Math.min(r, g, b) / most : 255) / most;
    pixels[4 * i] = r * scale;
    pixels[4 * i + 1] = g * scale;
    pixels[4 * i + 2] = b * scale;
    pixels[4 * i + 3] = 255 * EXPOSURE[step(most)];
  }
}

/** @param {Brush} brush @param {Mark} mark @param {import("sphl/paint/pixels.js").Bitmap} bitmap */
export function developBeam(brush, { segments, levels, colors, spacing, color }, bitmap) {
  const { x, y, density, box: [left, top, right, bottom] } = brush;
  // Two spare pixels on every side take the spline's tails.
  const width = Math.ceil((right - left) * density) + 4, height = Math.ceil((bottom - top) * density) + 4;
  const count = width * height, box = [2, 2, width - 2, height - 2], layers = colors ? 3 : 1;
  if (film.length < layers * count) film = new Float32Array(layers * count);
  else film.fill(0, 0, layers * count);
  const planes = Array.from({ length: layers }, (_, k) => film.subarray(k * count, (k + 1) * count));
  const share = density * brush.weight * Math.min(Math.abs(y(spacing) - y(0)), LONE_RAY);
  const across = (/** @type {number} */ at) => (x(segments[at]) - left) * density + 2;
  const down = (/** @type {number} */ at) => (y(segments[at]) - top) * density + 2;
  for (let i = 0; i < levels.length; i++) {
    const line = clipSegment(across(4 * i), down(4 * i + 1), across(4 * i + 2), down(4 * i + 3), box);
    for (let k = 0; line && k < layers; k++) {
      const light = share * levels[i] * (colors ? colors[3 * i + k] : 1);
      if (light > 0) expose(planes[k], width, line, light);
    }
  }
  const pixels = bitmap.open(width, height);
  if (colors) developThree(pixels, brush.light);
  else developOne(pixels, channels(brush.color(color)), brush.light);
  bitmap.close();
}
