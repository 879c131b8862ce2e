/** @import {Brush, Mark} from "sphl/types.js" */
/** @import {Bitmap} from "sphl/paint/pixels.js" */
import { channels } from "sphl/paint/pixels.js";
import { shrink } from "sphl/paint/shrink.js";
import { Fields } from "sphl/paint/style.js";

const STRIP = 8192; // samples; a larger picture is not averaged during a drag, which it would slow

/** @param {Brush} brush @param {Mark} mark @param {Bitmap} bitmap @param {boolean} draft */
export function developImage({ x, y }, { pixels, extent: [left, right, bottom, top] }, bitmap, draft) {
  const [rows, columns, layers] = pixels.shape, whole = draft && rows * columns > STRIP;
  const fit = (/** @type {number} */ count, /** @type {number} */ side) =>
    whole ? count : Math.min(Math.round(Math.abs(side) * devicePixelRatio) || 1, count);
  const width = fit(columns, x(right) - x(left)), height = fit(rows, y(top) - y(bottom));
  const out = bitmap.open(width, height);
  if (width < columns || height < rows) shrink(pixels, out, width, height);
  else if (layers === 4) out.set(pixels);
  else {
    for (let from = 0, to = 0; from < pixels.length; from += 3, to += 4) {
      out[to] = pixels[from];
      out[to + 1] = pixels[from + 1];
      out[to + 2] = pixels[from + 2];
      out[to + 3] = 255;
    }
  }
  bitmap.close();
}

const TROUGH = Fields.trough;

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
