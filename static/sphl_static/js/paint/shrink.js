// A picture finer than the screen is averaged as light. The canvas would pick among its samples, and show
// stripes that are not there.

import { Fields } from "sphl/paint/style.js";

const LIGHT = Float32Array.from({ length: 256 }, (_, byte) => byte ** Fields.gamma);

/**
 * Each new row is a mean of the old, weighted by a tent that reaches the middles of its neighbors. The rows
 * come out as columns, so a second call does the other direction.
 * @param {Float32Array} light four numbers a sample @param {number} rows @param {number} count
 */
function fewerRows(light, rows, count) {
  const columns = light.length / 4 / rows, reach = rows / count, mean = new Float32Array(4 * columns * count);
  for (let row = 0; row < count; row++) {
    const middle = (row + 0.5) * reach - 0.5, first = Math.max(Math.floor(middle - reach) + 1, 0);
    const length = Math.min(Math.ceil(middle + reach), rows) - first;
    const weights = Array.from({ length }, (_, i) => reach - Math.abs(first + i - middle));
    const total = weights.reduce((a, b) => a + b);
    for (let i = 0; i < length; i++) {
      const share = weights[i] / total;
      let from = 4 * columns * (first + i);
      for (let to = 4 * row; to < mean.length; to += 4 * count, from += 4) {
        for (let k = 0; k < 4; k++) mean[to + k] += share * light[from + k];
      }
    }
  }
  return mean;
}

/**
 * @param {Uint8Array & {shape: number[]}} pixels @param {Uint8ClampedArray} out RGBA
 * @param {number} width @param {number} height no more than the picture's own
 */
export function shrink(pixels, out, width, height) {
  const [rows, columns, layers] = pixels.shape, light = new Float32Array(4 * rows * columns);
  for (let from = 0, to = 0; to < light.length; from += layers, to += 4) {
    const cover = light[to + 3] = layers === 4 ? pixels[from + 3] / 255 : 1;
    for (let k = 0; k < 3; k++) light[to + k] = cover * LIGHT[pixels[from + k]];
  }
  const mean = fewerRows(fewerRows(light, rows, height), columns, width);
  for (let at = 0; at < mean.length; at += 4) {
    for (let k = 0; k < 3; k++) out[at + k] = (mean[at + k] / mean[at + 3]) ** (1 / Fields.gamma);
    out[at + 3] = 255 * mean[at + 3];
  }
}
