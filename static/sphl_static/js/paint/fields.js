/** @import {Brush, Mark} from "sphl/types.js" */
/** @import {Bitmap} from "sphl/paint/pixels.js" */
import { channels } from "sphl/paint/pixels.js";

/** An image mark's pixels with an alpha channel. @param {Mark} mark @param {Uint8ClampedArray} out */
export function fillImage({ pixels }, out) {
  if (pixels.shape[2] === 4) return out.set(pixels);
  for (let from = 0, to = 0; from < pixels.length; from += 3, to += 4) {
    out[to] = pixels[from];
    out[to + 1] = pixels[from + 1];
    out[to + 2] = pixels[from + 2];
    out[to + 3] = 255;
  }
}

/** @param {Brush} _brush @param {Mark} mark @param {Bitmap} bitmap */
export function developImage(_brush, mark, bitmap) {
  fillImage(mark, bitmap.open(mark.pixels.shape[1], mark.pixels.shape[0]));
  bitmap.close();
}

const TROUGH = 0.55; // troughs are fainter than crests, so the two differ without color

/** The real part of each component at this phase: crests in one color, troughs in another, zero clear.
 * @param {Brush} brush @param {Mark} mark @param {Bitmap} bitmap */
export function developWaves(brush, mark, bitmap) {
  const [rows, columns] = mark.waves[0].field.shape, count = rows * columns;
  const out = bitmap.open(columns, rows), sum = new Float32Array(count);
  out.fill(0);
  for (const [component, pair] of mark.colors.entries()) {
    const waves = mark.waves.filter((/** @type {Mark} */ wave) => wave.component === component);
    if (!waves.length) continue;
    sum.fill(0);
    for (const { field, frequency } of waves) {
      const cos = Math.cos(frequency * brush.phase), sin = Math.sin(frequency * brush.phase);
      for (let i = 0; i < count; i++) sum[i] += field[2 * i] * cos + field[2 * i + 1] * sin;
    }
    const crest = channels(brush.color(pair[0])), trough = channels(brush.color(pair[1]));
    for (let i = 0, at = 0; i < count; i++, at += 4) {
      const value = sum[i], tint = value > 0 ? crest : trough;
      const mine = value > 0 ? 255 * Math.min(value, 1) : 255 * TROUGH * Math.min(-value, 1);
      const total = out[at + 3] + mine, part = mine / (total || 1);
      out[at] += (tint[0] - out[at]) * part;
      out[at + 1] += (tint[1] - out[at + 1]) * part;
      out[at + 2] += (tint[2] - out[at + 2]) * part;
      out[at + 3] = total;
    }
  }
  bitmap.close();
}
