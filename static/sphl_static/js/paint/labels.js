/** @import {Brush, Mark} from "sphl/types.js" */
import { clamp } from "sphl/dom.js";
import { lettering } from "sphl/paint/lettering.js";

const SIDESTEPS = [0, -1, 1, -2, 2, -3, 3];

/** @param {Brush} brush @param {Mark[]} labels */
export function paintLabels(brush, labels) {
  const { size, box: [left, top, right, bottom] } = brush;
  /** @type {number[][]} */
  const taken = [];
  for (const label of labels) {
    const anchorX = brush.x(label.at[0]), anchorY = brush.y(label.at[1]);
    if (anchorX < left - 40 || anchorX > right + 40 || anchorY < top - 40 || anchorY > bottom + 40) continue;
    const height = 1.15 * label.size * size;
    const { width, place } = lettering(brush, label.text, label.size, label.color);
    const lead = label.align === "left" ? 0 : label.align === "right" ? width : width / 2;
    const x = clamp(anchorX + label.offset[0] * size - lead, left + 4, right - width - 4);
    const heights = SIDESTEPS.map((steps) =>
      clamp(anchorY - label.offset[1] * size + steps * height, top + height / 2 + 2, bottom - height / 2 - 2)
    );
    const y = heights.find((y) =>
      taken.every(([from, to, at]) =>
        x > to + 2 || x + width < from - 2 || Math.abs(y - at) > 0.95 * height
      )
    ) ?? heights[0];
    taken.push([x, x + width, y]);
    place(x, y);
  }
}

/** @type {Record<string, [number, string][]>} */
const PREFIXES = { mm: [[1000, "m"], [1, "mm"], [1e-3, "µm"], [1e-6, "nm"]], µm: [[1, "µm"], [1e-3, "nm"]] };

/** A bar of a round length in the lower left corner. @param {Brush} brush @param {string} unit */
export function paintScaleBar(brush, unit) {
  const { context, size, box: [left, , right, bottom] } = brush, perUnit = brush.x(1) - brush.x(0);
  const longest = Math.min(110 * size, (right - left) / 4) / perUnit;
  const decade = 10 ** Math.floor(Math.log10(longest));
  const length = decade * ([5, 2].find((m) => m * decade <= longest) ?? 1);
  const [factor, name] = PREFIXES[unit]?.find(([factor]) => length >= 0.999 * factor) ?? [1, unit];
  const x = left + 18 * size, y = bottom - 18 * size, text = `${+(length / factor).toPrecision(3)} ${name}`;
  const caption = lettering(brush, text, 13, "muted");
  context.fillStyle = brush.color("stage");
  context.globalAlpha = 0.7;
  context.beginPath();
  const width = length * perUnit + caption.width;
  context.roundRect(x - 7 * size, y - 10 * size, width + 21 * size, 20 * size, 5 * size);
  context.fill();
  context.globalAlpha = 1;
  context.fillStyle = brush.color("muted");
  context.fillRect(x, y - 0.75 * size, length * perUnit, 1.5 * size);
  caption.place(x + length * perUnit + 7 * size, y);
}
