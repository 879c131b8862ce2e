/** @import {Values} from "sphl/types.js" */
/** @import {Figure} from "sphl/figure/figure.js" */
import { scaleOf } from "sphl/controls/scale.js";

const DURATION = 450; // ms

/**
 * The values on the way to a target, so that the reader sees what a link or a button changes.
 * @param {Figure} figure @param {Values} target
 * @returns {(now: number) => [Values, boolean]} the values at a time, and whether they have arrived
 */
export function glidePath(figure, target) {
  const start = performance.now();
  const sliding = figure.spec.controls.filter(({ name, kind }) =>
    (kind === "slider" || kind === "radius") && name in target && target[name] !== figure.values[name]
  ).map((control) => {
    const { name } = control, scale = scaleOf(control);
    return { name, scale, from: scale.place(figure.values[name]), to: scale.place(target[name]) };
  });
  return (now) => {
    const time = Math.max(now - start, 0) / DURATION, eased = time * time * (3 - 2 * time);
    if (time >= 1 || !sliding.length) return [target, true];
    const between = sliding.map((
      { name, scale, from, to },
    ) => [name, scale.value(from + (to - from) * eased)]);
    return [{ ...target, ...Object.fromEntries(between) }, false];
  };
}
