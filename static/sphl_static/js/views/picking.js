/** @import {Mark, Projection} from "sphl/types.js" */

const REACH = 10; // pixels

/**
 * The tag of the item nearest to a place on the canvas, or −1. A segment that several branches share
 * belongs to the first of them.
 * @param {Mark[]} marks @param {Projection} projection @param {number} left @param {number} top
 */
export function pick(marks, { x, y }, left, top) {
  let best = REACH, tag = -1;
  for (const { tags, segments, points } of marks) {
    const at = segments ?? points, stride = segments ? 4 : 2;
    for (let i = 0; i < (tags?.length ?? 0); i++) {
      if (tags[i] < 0) continue;
      const first = stride * i, last = first + stride - 2, x0 = x(at[first]), y0 = y(at[first + 1]);
      const dx = x(at[last]) - x0, dy = y(at[last + 1]) - y0;
      const along = Math.min(Math.max(((left - x0) * dx + (top - y0) * dy) / (dx * dx + dy * dy || 1), 0), 1);
      const distance = Math.hypot(x0 + along * dx - left, y0 + along * dy - top);
      if (distance < best - 1e-3) [best, tag] = [distance, tags[i]];
    }
  }
  return tag;
}
