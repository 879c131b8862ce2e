/** @import {Frame, Mark} from "sphl/types.js" */
/** @import {Figure} from "sphl/figure/figure.js" */
/** @import {Pane} from "sphl/views/pane.js" */
import { element } from "sphl/dom.js";
import { readLook } from "sphl/figure/look.js";
import { Plot } from "sphl/views/plot.js";
import { Stage } from "sphl/views/stage.js";
import { Table } from "sphl/views/table.js";

/** @type {Record<string, typeof Pane>} */
const PANES = { stage: Stage, plot: Plot, table: Table };

/** The grid of a figure's panes, and the state that they share. */
export class Views {
  root = element("div", { class: "views" });
  /** @type {Map<string, Pane>} */
  panes = new Map();
  lit = -1;
  phase = 0;
  draft = false;
  /** @type {Map<string, string>} */
  #shapes = new Map();
  #restyled = false;
  #stale = false;

  /** @param {Figure} figure */
  constructor(figure) {
    const { areas, columns, rows, aspect } = figure.spec.layout;
    /** @param {number[]} weights */
    const tracks = (weights) => weights.map((weight) => `minmax(0, ${100 * weight}fr)`).join(" ");
    this.figure = figure;
    this.look = readLook(figure.root);
    this.root.style.gridTemplateAreas = areas.map((row) => `"${row}"`).join(" ");
    this.root.style.gridTemplateColumns = tracks(columns);
    this.root.style.gridTemplateRows = tracks(rows);
    this.root.style.setProperty("--aspect", String(aspect));
  }

  /** @param {Frame} frame @param {boolean} draft */
  show(frame, draft) {
    this.draft = draft;
    for (const [name, view] of Object.entries(frame.views)) {
      // A pane is rebuilt if it becomes something else: a stage a plot, or a linear axis a logarithmic one.
      const shape = [view.kind, view.orbit, view.x?.log, view.y?.log].join();
      if (this.#shapes.get(name) !== shape) {
        const old = this.panes.get(name), pane = new PANES[view.kind](this.figure, name, view);
        this.root.insertBefore(pane.root, old?.root ?? null);
        old?.dispose();
        this.panes.set(name, pane);
        this.#shapes.set(name, shape);
      }
      this.panes.get(name)?.show(view);
    }
    this.#stale = true;
  }

  /** Has the next frame build its panes anew, as after one of them failed to load. */
  discard() {
    this.#shapes.clear();
  }

  /** How many ray segments are on show. */
  get segments() {
    /** @type {Mark[]} */
    const marks = [...this.panes.values()].flatMap((pane) => pane.view.marks ?? []);
    return marks.reduce(
      (sum, mark) => sum + (mark.kind === "glow" || mark.rays ? mark.segments.length / 4 : 0),
      0,
    );
  }

  get animated() {
    return [...this.panes.values()].some((pane) => pane.animated);
  }

  /** Lights everything with this tag; −1 for nothing. @param {number} tag */
  light(tag) {
    if (tag === this.lit) return;
    this.lit = tag;
    this.#stale = true;
    this.figure.wake();
  }

  /** The size, the fonts or the theme have changed. */
  restyle() {
    this.#restyled = this.#stale = true;
    this.figure.wake();
  }

  /** @param {boolean} moving whether the phase has advanced */
  paint(moving) {
    if (this.#restyled) this.look = readLook(this.figure.root);
    for (const pane of this.panes.values()) {
      if (this.#stale || (moving && pane.animated)) pane.paint(this.#restyled);
    }
    this.#restyled = this.#stale = false;
  }
}
