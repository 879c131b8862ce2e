/** @import {Mark, View} from "sphl/types.js" */
/** @import {Figure} from "sphl/figure/figure.js" */
import { element } from "sphl/dom.js";
import { Chart, charted } from "sphl/views/chart.js";
import { followUnlessScrolling } from "sphl/views/dragging.js";
import { CanvasPane } from "sphl/views/canvas.js";

/** From an axis to pixels and back. @param {{low: number, high: number, log: boolean}} axis @param {number} from @param {number} to */
function scale({ low, high, log }, from, to) {
  const [warp, unwarp] = log ? [Math.log, Math.exp] : [Number, Number];
  const start = warp(low), slope = (to - from) / (warp(high) - start);
  return [
    (/** @type {number} */ value) => from + slope * (warp(value) - start),
    (/** @type {number} */ pixel) => unwarp(start + (pixel - from) / slope),
  ];
}

/** Anything with axes: a Bokeh plot, under a canvas for labels and whatever moves or is pointed at. */
export class Plot extends CanvasPane {
  /** @type {Chart | null} */
  #chart = null;
  /** @type {View | string | null} */
  #charted = null;
  #holder = element("div", { class: "chart", inert: true });

  /** @param {Figure} figure @param {string} name @param {View} view */
  constructor(figure, name, view) {
    super(figure, name, view);
    this.body.prepend(this.#holder);
    this.canvas.addEventListener("pointerdown", (press) => this.view.brush && this.#brush(press));
    this.ready = figure.host.bokeh().then(async (Bokeh) => {
      if (!this.root.isConnected) return;
      this.#chart = new Chart(Bokeh, this.view);
      this.#chart.update(this.view, this.look, [this.width, this.height]);
      await this.#chart.mount(this.#holder, () => {
        if (String(this.#chart?.box) !== String(this.projection?.box)) this.paint(false);
      });
    });
  }

  /** @param {PointerEvent} press */
  #brush(press) {
    const [x0, y0] = this.locate(press);
    followUnlessScrolling(press, (event, released) => {
      const [x1, y1] = this.locate(event);
      const moved = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > 4;
      const box = [Math.min(x0, x1), Math.max(x0, x1), Math.min(y0, y1), Math.max(y0, y1)];
      this.figure.set({ [this.view.brush]: moved ? box.map((edge) => +edge.toPrecision(4)) : [] }, !released);
    });
  }

  /** @override @param {View} view */
  show(view) {
    super.show(view);
    this.canvas.classList.toggle("brush", Boolean(view.brush));
  }

  /** @override @param {boolean} restyled */
  paint(restyled) {
    const { view } = this;
    if (!this.#chart) return;
    if (restyled) this.refresh();
    // Bokeh draws its axes again with any change of data, which halves the rate of a drag. So while one goes
    // on it keeps only the axes, and the canvas above takes the marks.
    const { draft } = this.figure.views;
    const shown = draft ? JSON.stringify([view.x, view.y, view.dark]) : view;
    if (restyled || this.#charted !== shown) {
      this.#chart.update(draft ? { ...view, marks: [] } : view, this.look, [this.width, this.height]);
    }
    this.#charted = shown;
    const { box } = this.#chart;
    if (!box) return;
    const [x, unx] = scale(view.x, box[0], box[2]), [y, uny] = scale(view.y, box[3], box[1]);
    const below = draft ? [] : charted(view.marks);
    const marks = view.marks.filter((/** @type {Mark} */ mark) => !below.includes(mark));
    this.draw({ x, y, box, invert: (left, top) => [unx(left), uny(top)] }, marks);
  }

  /** @override */
  dispose() {
    this.#chart?.dispose();
    super.dispose();
  }
}
