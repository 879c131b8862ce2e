/** @import {Brush} from "sphl/types.js" */

/** @param {string} hex @returns {number[]} */
export const channels = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));

/** Pixels that are computed here and then drawn like any picture. */
export class Bitmap {
  canvas = document.createElement("canvas");
  #image = new ImageData(1, 1);

  /** The RGBA bytes to fill. @param {number} width @param {number} height */
  open(width, height) {
    if (this.#image.width !== width || this.#image.height !== height) {
      this.#image = new ImageData(width, height);
      Object.assign(this.canvas, { width, height });
    }
    return this.#image.data;
  }

  close() {
    this.canvas.getContext("2d")?.putImageData(this.#image, 0, 0);
  }

  /** Draws it over an extent, with its first row at the bottom. @param {Brush} brush @param {number[]} extent */
  spread({ context, x, y }, [left, right, bottom, top]) {
    context.save();
    context.translate(x(left), y(bottom));
    context.scale(x(right) - x(left), y(top) - y(bottom));
    context.drawImage(this.canvas, 0, 0, 1, 1);
    context.restore();
  }
}
