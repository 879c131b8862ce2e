/**
 * The part of a segment inside a box, by Liang and Barsky's method.
 * @param {number} x0 @param {number} y0 @param {number} x1 @param {number} y1
 * @param {number[]} box left, top, right, bottom
 * @returns {number[] | null}
 */
export function clipSegment(x0, y0, x1, y1, box) {
  const dx = x1 - x0 || 1e-12, dy = y1 - y0 || 1e-12;
  const a = (box[0] - x0) / dx, b = (box[2] - x0) / dx, c = (box[1] - y0) / dy, d = (box[3] - y0) / dy;
  const from = Math.max(0, Math.min(a, b), Math.min(c, d)), to = Math.min(1, Math.max(a, b), Math.max(c, d));
  return from < to ? [x0 + from * dx, y0 + from * dy, x0 + to * dx, y0 + to * dy] : null;
}
