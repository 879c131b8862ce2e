/** @import {Editor} from "sphl/bench/editor.js" */
import { clamp } from "sphl/dom.js";

/**
 * Pans by some pixels, then zooms about a point given in pixels from the middle of the stage.
 * @param {Editor} editor @param {number[]} by @param {number} factor @param {number[]} [about] @param {boolean} [draft]
 */
export function moveView({ figure, stage }, [dx, dy], factor, [across, down] = [0, 0], draft = false) {
  if (figure.values.space) return figure.nudge({ zoom: figure.values.zoom * factor }, draft);
  if (!stage) return;
  const [left, right, bottom, top] = stage.view.extent, shown = [(left + right) / 2, (bottom + top) / 2];
  const [x, y, width, height] = figure.values.view.length
    ? figure.values.view
    : [...shown, right - left, top - bottom];
  const pixel = Math.max(width / stage.width, height / stage.height);
  const shrink = clamp(1 / factor, 0.01 / Math.min(width, height), 1e6 / Math.max(width, height));
  const digits = clamp(Math.ceil(1 - Math.log10(pixel * shrink)), 0, 12);
  const center = [x - pixel * (dx - across * (1 - shrink)), y + pixel * (dy - down * (1 - shrink))];
  const view = [
    ...center.map((each) => +clamp(each, -1e8, 1e8).toFixed(digits)),
    ...[width, height].map((side) => +(side * shrink).toPrecision(4)),
  ];
  figure.set({ view }, draft);
}
