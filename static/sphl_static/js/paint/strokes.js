/** @import {Brush, Mark} from "sphl/types.js" */
import { clipSegment } from "sphl/paint/clip.js";
import { channels } from "sphl/paint/pixels.js";
import { Strokes } from "sphl/paint/style.js";

/** @param {number | Float32Array} value @param {number} i */
const nth = (value, i) => (typeof value === "number" ? value : value[i]);

/** @param {number} weight */
export const dashes = (weight) => Strokes.dashes.map((length) => length * weight);

/** A mark's positions at this phase of its swings. @param {Mark} mark @param {number} phase @returns {Float32Array} */
export function positions(mark, phase) {
  const rest = mark.segments ?? mark.points;
  if (!mark.swings?.length) return rest;
  const moved = Float32Array.from(rest);
  for (const { amplitude, frequency } of mark.swings) {
    const cos = Math.cos(frequency * phase), sin = Math.sin(frequency * phase);
    for (let i = 0; i < moved.length; i++) moved[i] += amplitude[2 * i] * cos + amplitude[2 * i + 1] * sin;
  }
  return moved;
}

/** @param {Brush} brush @param {number[]} line @param {number} width */
function arrow({ context, size }, [x0, y0, x1, y1], width) {
  const length = Math.hypot(x1 - x0, y1 - y0), { barb } = Strokes;
  const head = Math.min(Strokes.head[0] * size + Strokes.head[1] * width, Strokes.head_share * length);
  const ux = (x1 - x0) / length * head, uy = (y1 - y0) / length * head;
  context.beginPath();
  context.moveTo(x1, y1);
  context.lineTo(x1 - ux - barb * uy, y1 - uy + barb * ux);
  context.lineTo(x1 - ux + barb * uy, y1 - uy - barb * ux);
  context.fill();
  return [x0, y0, x1 - 0.9 * ux, y1 - 0.9 * uy];
}

/** @param {Brush} brush @param {Mark} mark @param {number} [lit] draw only this tag, and strongly */
export function paintLines(brush, mark, lit) {
  const { context, x, y, weight } = brush, ends = positions(mark, brush.phase);
  const box = brush.box.map((edge, i) => edge + (i < 2 ? -20 : 20));
  context.strokeStyle = context.fillStyle = brush.color(lit === undefined ? mark.color : "ink");
  if (mark.dashed) context.setLineDash(dashes(weight));
  for (let i = 0; i < ends.length / 4; i++) {
    if (lit !== undefined && mark.tags[i] !== lit) continue;
    let line = clipSegment(x(ends[4 * i]), y(ends[4 * i + 1]), x(ends[4 * i + 2]), y(ends[4 * i + 3]), box);
    if (!line) continue;
    context.lineWidth = weight * (lit === undefined ? nth(mark.width, i) : 2.5);
    context.globalAlpha = lit === undefined ? nth(mark.opacity, i) : 1;
    if (mark.arrow) line = arrow(brush, line, context.lineWidth);
    context.beginPath();
    context.moveTo(line[0], line[1]);
    context.lineTo(line[2], line[3]);
    context.stroke();
  }
}

/** The first row of each piece of a curve, and the row after its last. @param {Mark} mark @returns {number[][]} */
export function pieces(mark) {
  const starts = [0, ...mark.breaks];
  return starts.map((start, i) => [start, starts[i + 1] ?? mark.points.length / 2]);
}

/** @param {Brush} brush @param {Mark} mark */
export function paintCurve(brush, mark) {
  const { context, x, y, weight } = brush, points = positions(mark, brush.phase);
  context.strokeStyle = context.fillStyle = brush.color(mark.color);
  context.beginPath();
  for (const [start, stop] of pieces(mark)) {
    if (start < stop) context.moveTo(x(points[2 * start]), y(points[2 * start + 1]));
    for (let i = start + 1; i < stop; i++) context.lineTo(x(points[2 * i]), y(points[2 * i + 1]));
    if (mark.closed) context.closePath();
  }
  context.globalAlpha = mark.fill;
  if (mark.fill) context.fill("evenodd");
  if (mark.dashed) context.setLineDash(dashes(weight));
  context.globalAlpha = mark.opacity;
  context.lineWidth = mark.width * weight;
  if (mark.width) context.stroke();
}

/** @param {Brush} brush @param {Mark} mark @param {number} [lit] draw only this tag, as a ring around it */
export function paintPoints(brush, mark, lit) {
  const { context, weight } = brush, points = positions(mark, brush.phase);
  const shape = lit === undefined ? mark.shape : "ring";
  const r = weight * (mark.size / 2 + (lit === undefined ? 0 : 3));
  context.strokeStyle = context.fillStyle = brush.color(lit === undefined ? mark.color : "ink");
  context.lineWidth = Strokes.outline * weight;
  for (let i = 0; i < points.length / 2; i++) {
    if (lit !== undefined && mark.tags[i] !== lit) continue;
    const x = brush.x(points[2 * i]), y = brush.y(points[2 * i + 1]);
    context.globalAlpha = lit === undefined ? nth(mark.opacity, i) : 1;
    context.beginPath();
    if (shape === "cross") {
      for (const side of [-r, r]) {
        context.moveTo(x - r, y - side);
        context.lineTo(x + r, y + side);
      }
    } else if (shape === "diamond") {
      for (const [dx, dy] of [[r, 0], [0, r], [-r, 0], [0, -r]]) context.lineTo(x + dx, y + dy);
    } else if (r < 1.3) context.rect(x - 0.9 * r, y - 0.9 * r, 1.8 * r, 1.8 * r);
    else context.arc(x, y, r, 0, 2 * Math.PI);
    if (shape === "cross" || shape === "ring") context.stroke();
    else context.fill();
  }
}

/** @param {Brush} brush @param {Mark} mark */
export function paintFacets(brush, { corners, color, opacity, shade }) {
  const { context, x, y } = brush, [count, sides] = corners.shape;
  const lit = channels(brush.color(color)), dark = channels(brush.color("stage"));
  for (let i = 0; i < count; i++) {
    context.fillStyle = `rgb(${lit.map((c, k) => Math.round(dark[k] + (c - dark[k]) * nth(shade, i)))})`;
    context.globalAlpha = nth(opacity, i);
    context.beginPath();
    for (let at = 2 * sides * i; at < 2 * sides * (i + 1); at += 2) {
      context.lineTo(x(corners[at]), y(corners[at + 1]));
    }
    context.fill();
  }
}
