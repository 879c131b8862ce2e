/** @import {Control} from "sphl/types.js" */
import { clamp } from "sphl/dom.js";

/**
 * How a slider's travel maps to its control's values.
 * @typedef {object} Scale
 * @property {number} min
 * @property {number} max
 * @property {(value: any) => number} place the thumb's position for a value
 * @property {(position: number) => any} value the tidy value at a position
 * @property {[any, string][]} stops
 */

/** @param {number} size */
function roundStep(size) {
  const decade = 10 ** Math.floor(Math.log10(size));
  return decade * ([5, 2].find((m) => m * decade <= size) ?? 1);
}

/** @param {Control} control @returns {Scale} */
export function scaleOf({ kind, low, high, least, scale, whole, stops, names }) {
  if (kind === "radius") {
    return {
      min: -1000 / least,
      max: 1000 / least,
      place: (radius) => (radius === "flat" ? 0 : 1000 / radius),
      value: (at) => (at ? Math.sign(at) * Math.max(+Math.abs(1000 / at).toPrecision(4), least) : "flat"),
      stops: [["flat", "flat"]],
    };
  }
  const [warp, unwarp] = scale === "log"
    ? [Math.log10, (/** @type {number} */ at) => 10 ** at]
    : [Number, Number];
  return {
    min: warp(low),
    max: warp(high),
    place: (value) => warp(names?.[value] ?? value),
    value(at) {
      const exact = unwarp(at),
        step = whole ? 1 : roundStep(scale === "log" ? exact / 1000 : (high - low) / 2000);
      return clamp(+(Math.round(exact / step) * step).toPrecision(10), low, high);
    },
    stops,
  };
}

/** A value as it is shown beside its slider. @param {Control} control @param {any} value */
export function valueText({ names, rate }, value) {
  const number = names?.[value] ?? value;
  if (typeof number !== "number") return String(number);
  return (rate ? number.toFixed(1) : String(+number.toPrecision(names ? 5 : 6))).replace("-", "−");
}
