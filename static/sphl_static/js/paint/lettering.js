// Text is drawn once and then copied: outlining it anew would be the slowest part of most frames.

/** @import {Brush} from "sphl/types.js" */
import { Type } from "sphl/paint/style.js";

export const FONT = '"SphL Sans", Inter, system-ui, sans-serif';
const MARGIN = 0.2; // around the letters, for their outline, in units of their size

/** @type {Map<string, {picture: OffscreenCanvas, width: number}>} */
const drawn = new Map();

/** Text that was drawn before this settles may be in another font. Safari sends no event when one loads. */
export const fontLoaded = document.fonts.load(`1em ${FONT}`).catch(() => {}).then(() => drawn.clear());

/**
 * Text with an outline in the stage's color, so that it can be read over rays.
 * @param {Brush} brush @param {string} text @param {number} size @param {string} color
 * @returns {{width: number, place: (left: number, middle: number) => void}}
 */
export function lettering(brush, text, size, color) {
  const ratio = devicePixelRatio, em = size * brush.size * ratio, margin = Math.ceil(MARGIN * em);
  const [fillStyle, strokeStyle] = [color, "stage"].map(brush.color),
    key = [em, fillStyle, strokeStyle, text].join();
  let entry = drawn.get(key);
  if (!entry) {
    const picture = new OffscreenCanvas(1, 2 * Math.ceil(0.8 * em) || 1), font = `${em}px ${FONT}`;
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (picture.getContext("2d"));
    const { width } = Object.assign(context, { font }).measureText(text);
    picture.width = Math.ceil(width) + 2 * margin || 1;
    const baseline = picture.height / 2 + Math.round(Type.drop * em);
    Object.assign(context, { font, fillStyle, strokeStyle, lineJoin: "round", lineWidth: Type.halo * em });
    Object.assign(context, { globalAlpha: Type.halo_opacity }).strokeText(text, margin, baseline);
    Object.assign(context, { globalAlpha: 1 }).fillText(text, margin, baseline);
    if (drawn.size > 400) drawn.clear();
    drawn.set(key, entry = { picture, width });
  }
  const { picture } = entry, { width, height } = picture;
  return {
    width: entry.width / ratio,
    place(left, middle) {
      const [x, y] = [Math.round(left * ratio) - margin, Math.round(middle * ratio) - height / 2];
      brush.context.drawImage(picture, x / ratio, y / ratio, width / ratio, height / ratio);
    },
  };
}
