// A beam is summed in floating point and then exposed like film. A canvas would round every faint ray to
// 8 bits before adding it, and takes several times as long over thousands of separate strokes.

/** @import {Brush, Mark} from "sphl/types.js" */
import { clipSegment } from "sphl/paint/clip.js";
import { developOne, developThree } from "sphl/paint/film.js";
import { Film } from "sphl/paint/style.js";

const FAINT = 0.04; // a ray with less light than this changes a pixel by under 3 of 255 levels

let film = new Float32Array(0);

/**
 * Adds one line. It is spread over three pixels by a quadratic B-spline, so that evenly spaced rays sum to
 * an even field instead of beating against the pixel grid. A faint one needs no such care.
 * @param {Float32Array} plane @param {number} width @param {number} layers
 * @param {number[]} line @param {number} light
 */
function expose(plane, width, layers, line, light) {
  const steep = Math.abs(line[3] - line[1]) > Math.abs(line[2] - line[0]) ? 1 : 0;
  const from = line[steep] > line[2 + steep] ? 2 : 0, to = 2 - from;
  const along = layers * (steep ? width : 1), across = layers * (steep ? 1 : width);
  const u0 = line[from + steep], u1 = line[to + steep], v0 = line[from + 1 - steep];
  const slope = (line[to + 1 - steep] - v0) / (u1 - u0), weight = light * Math.sqrt(1 + slope * slope);
  const first = Math.ceil(u0 - 0.5) | 0, last = (Math.ceil(u1 - 0.5) | 0) * along;
  let v = v0 + (first + 0.5 - u0) * slope;
  if (light < FAINT) {
    for (let u = first * along; u < last; u += along, v += slope) plane[u + (v | 0) * across] += weight;
    return;
  }
  for (let u = first * along; u < last; u += along, v += slope) {
    const row = v | 0, past = v - row, at = u + row * across;
    const after = 0.5 * weight * past * past, before = 0.5 * weight * (1 - past) * (1 - past);
    plane[at - across] += before;
    plane[at] += weight - before - after;
    plane[at + across] += after;
  }
}

/** Samples a CSS pixel for this beam at rest: few enough that close rays merge. @param {Brush} brush @param {Mark} mark */
export function merging({ y, size, density }, { spacing }) {
  const pixels = Math.abs(y(spacing) - y(0));
  return pixels < Film.apart * size ? Math.min(density, Film.merged / pixels) : density;
}

/** @param {Brush} brush @param {Mark} mark @param {import("sphl/paint/pixels.js").Bitmap} bitmap */
export function developBeam(brush, { segments, levels, colors, spacing, color }, bitmap) {
  const { x, y, density, box: [left, top, right, bottom] } = brush;
  // Two spare pixels on every side take the spline's tails.
  const width = Math.ceil((right - left) * density) + 4, height = Math.ceil((bottom - top) * density) + 4;
  const layers = colors ? 3 : 1, count = layers * width * height, box = [2, 2, width - 2, height - 2];
  if (film.length < count) film = new Float32Array(count);
  else film.fill(0, 0, count);
  const planes = Array.from({ length: layers }, (_, k) => film.subarray(k));
  const share = density * brush.weight * Math.min(Math.abs(y(spacing) - y(0)) / brush.size, Film.lone_ray);
  const across = (/** @type {number} */ at) => (x(segments[at]) - left) * density + 2;
  const down = (/** @type {number} */ at) => (y(segments[at]) - top) * density + 2;
  for (let i = 0; i < levels.length; i++) {
    const line = clipSegment(across(4 * i), down(4 * i + 1), across(4 * i + 2), down(4 * i + 3), box);
    for (let k = 0; line && k < layers; k++) {
      const light = share * levels[i] * (colors ? colors[3 * i + k] : 1);
      if (light > 0) expose(planes[k], width, layers, line, light);
    }
  }
  const pixels = bitmap.open(width, height);
  if (colors) developThree(film, pixels, brush.light);
  else developOne(film, pixels, brush.color(color), brush.light);
  bitmap.close();
}
