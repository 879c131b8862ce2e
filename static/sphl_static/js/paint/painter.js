/** @import {Brush, Mark} from "sphl/types.js" */
import { developBeam } from "sphl/paint/beam.js";
import { developImage, developWaves } from "sphl/paint/fields.js";
import { paintLabels } from "sphl/paint/labels.js";
import { Bitmap } from "sphl/paint/pixels.js";
import { paintCurve, paintFacets, paintLines, paintPoints } from "sphl/paint/strokes.js";

/** @type {Record<string, (brush: Brush, mark: Mark) => void>} */
const STROKES = { lines: paintLines, curve: paintCurve, points: paintPoints, facets: paintFacets };
/** @type {Record<string, (brush: Brush, mark: Mark, bitmap: Bitmap) => void>} */
const BITMAPS = { beam: developBeam, image: developImage, waves: developWaves };

/** @param {Mark} mark */
export const moves = (mark) => mark.kind === "waves" || mark.swings?.length > 0;

/** Paints marks in order. It keeps the bitmaps, so pointing or a moving wave does not expose a beam again. */
export class Painter {
  /** @type {{bitmap: Bitmap, mark?: Mark}[]} */
  #bitmaps = [];

  /** The size or the colors have changed. */
  forget() {
    for (const slot of this.#bitmaps) slot.mark = undefined;
  }

  /** @param {Brush} brush @param {Mark[]} marks */
  paint(brush, marks) {
    const { context, density, box: [left, top] } = brush;
    let used = 0;
    for (const mark of marks) {
      context.save();
      if (mark.kind in BITMAPS) {
        const slot = this.#bitmaps[used++] ??= { bitmap: new Bitmap() }, { canvas } = slot.bitmap;
        if (slot.mark !== mark || moves(mark)) BITMAPS[mark.kind](brush, mark, slot.bitmap);
        slot.mark = mark;
        if (mark.extent) slot.bitmap.spread(brush, mark.extent);
        else {
          const [x, y] = [left - 2 / density, top - 2 / density];
          context.drawImage(canvas, x, y, canvas.width / density, canvas.height / density);
        }
      } else if (!mark.only_lit) STROKES[mark.kind]?.(brush, mark);
      context.restore();
    }
  }

  /** What goes on top: whatever is pointed at, then the labels. @param {Brush} brush @param {Mark[]} marks @param {number} lit */
  annotate(brush, marks, lit) {
    for (const mark of lit < 0 ? [] : marks.filter((mark) => mark.tags)) {
      brush.context.save();
      (mark.segments ? paintLines : paintPoints)(brush, mark, lit);
      brush.context.restore();
    }
    paintLabels(brush, marks.filter((mark) => mark.kind === "label"));
  }
}
