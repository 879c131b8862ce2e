// A Bokeh plot built and fed in the browser, so it costs the server nothing and works in an exported file.

/** @import {Mark, View} from "sphl/types.js" */
/** @import {Look} from "sphl/figure/look.js" */
import { fillImage } from "sphl/paint/fields.js";
import { FONT } from "sphl/paint/lettering.js";
import { pieces } from "sphl/paint/strokes.js";

/** Every `stride`th number. @param {Float32Array} flat @param {number} first @param {number} stride @param {number} [stop] */
function column(flat, first, stride, stop = flat.length) {
  const values = new Float64Array(Math.ceil((stop - first) / stride));
  for (let i = 0; i < values.length; i++) values[i] = flat[first + i * stride];
  return values;
}

/** @param {number | Float32Array} value @param {number} count @param {number} [factor] */
const each = (value, count, factor = 1) =>
  typeof value === "number" ? new Float32Array(count).fill(factor * value) : value.map((one) => factor * one);

const MARKERS = { dot: "circle", ring: "circle", cross: "x", diamond: "diamond" };

/**
 * A mark as Bokeh takes it: the glyph's name, its columns, and its other properties.
 * @param {any} Bokeh @param {Mark} mark @param {Look} look
 * @returns {[string, Record<string, unknown>, Record<string, unknown>]}
 */
function translate(Bokeh, mark, { color, weight }) {
  const { points, segments } = mark;
  if (mark.kind === "image") {
    const [rows, columns] = mark.pixels.shape, [left, right, bottom, top] = mark.extent;
    const bytes = new Uint8ClampedArray(4 * rows * columns);
    fillImage(mark, bytes);
    const image = new (Bokeh.require("core/util/ndarray").Uint32NDArray)(bytes.buffer, [rows, columns]);
    return [
      "ImageRGBA",
      { image: [image], x: [left], y: [bottom], dw: [right - left], dh: [top - bottom] },
      {},
    ];
  }
  const tint = color(mark.color);
  const line = { line_color: tint, line_dash: mark.dashed ? "dashed" : "solid" };
  if (mark.kind === "lines") {
    const [x0, y0, x1, y1] = [0, 1, 2, 3].map((first) => column(segments, first, 4));
    const [line_alpha, line_width] = [each(mark.opacity, x0.length), each(mark.width, x0.length, weight)];
    return ["Segment", { x0, y0, x1, y1, line_alpha, line_width }, line];
  }
  if (mark.kind === "points") {
    const [x, y] = [0, 1].map((first) => column(points, first, 2)), alpha = each(mark.opacity, x.length);
    const hollow = mark.shape === "ring" || mark.shape === "cross";
    return ["Scatter", { x, y, fill_alpha: alpha, line_alpha: alpha }, {
      marker: MARKERS[/** @type {keyof typeof MARKERS} */ (mark.shape)],
      size: mark.size * weight,
      fill_color: hollow ? null : tint,
      line_color: hollow ? tint : null,
      line_width: 2 * weight,
    }];
  }
  const [xs, ys] = [0, 1].map((axis) => pieces(mark).map(([a, b]) => column(points, 2 * a + axis, 2, 2 * b)));
  const stroke = { ...line, line_width: mark.width * weight, line_alpha: mark.opacity, line_join: "round" };
  return mark.closed || mark.fill
    ? ["Patches", { xs, ys }, { ...stroke, fill_color: tint, fill_alpha: mark.fill }]
    : ["MultiLine", { xs, ys }, stroke];
}

/** Whether Bokeh has a glyph for this mark. The rest go on the canvas above it. @param {Mark} mark */
export const charted = (mark) =>
  ["curve", "lines", "points", "image"].includes(mark.kind) &&
  !(mark.swings?.length || mark.only_lit || mark.arrow);

export class Chart {
  /** @type {any} */
  #view = null;
  /** @type {Map<string, any>} */
  #renderers = new Map();
  /** @type {WeakMap<object, string>} */
  #applied = new WeakMap();

  /** @param {any} Bokeh @param {View} view */
  constructor(Bokeh, view) {
    this.Bokeh = Bokeh;
    const make = this.make = (/** @type {string} */ name, properties = {}) =>
      new Bokeh.Models[name](properties);
    const [x, y] = [view.x, view.y].map(({ log, low, high }) => ({
      range: make("Range1d", { start: low, end: high }),
      scale: make(log ? "LogScale" : "LinearScale"),
      axis: make(log ? "LogAxis" : "LinearAxis", {
        axis_line_color: null,
        major_tick_line_color: null,
        minor_tick_line_color: null,
        major_tick_out: 0,
        minor_tick_out: 0,
        axis_label_text_font_style: "normal",
        axis_label_text_font: FONT,
        major_label_text_font: FONT,
        axis_label_standoff: 4,
      }),
    }));
    this.axes = [x, y];
    this.grids = this.axes.map(({ axis }, dimension) => make("Grid", { dimension, ticker: axis.ticker }));
    this.plot = make("Plot", {
      x_range: x.range,
      y_range: y.range,
      x_scale: x.scale,
      y_scale: y.scale,
      below: [x.axis],
      left: [y.axis],
      center: this.grids,
      sizing_mode: "stretch_both",
      toolbar_location: null,
      background_fill_color: null,
      border_fill_color: null,
      lod_threshold: null,
    });
  }

  /** @param {HTMLElement} parent @param {() => void} onrepaint */
  async mount(parent, onrepaint) {
    this.#view = await this.Bokeh.require("core/build_views").build_view(this.plot);
    this.#view.repainted.connect(onrepaint);
    this.#view.build(parent);
  }

  /** The area inside the axes, once Bokeh has laid it out. @returns {[number, number, number, number] | null} */
  get box() {
    const box = this.#view?.frame.bbox;
    return box?.width > 0 && box.height > 0 ? [box.left, box.top, box.right, box.bottom] : null;
  }

  /** Bokeh lays out again after any assignment, even of an equal value. @param {any} model @param {object} properties */
  #set(model, properties) {
    const key = JSON.stringify(properties);
    if (this.#applied.get(model) !== key) model.setv(properties);
    this.#applied.set(model, key);
  }

  /** @param {View} view @param {Look} look @param {number[]} room the pane's width and height */
  update(view, look, room) {
    const { size, color } = look, text = `${Math.round(11.5 * size)}px`;
    const [left, right, top, bottom] = [56, 20, 8, 40].map((pixels) => Math.round(pixels * size));
    this.#set(this.plot, {
      outline_line_color: color("faint"),
      min_border_left: left,
      min_border_right: right,
      min_border_top: top,
      min_border_bottom: bottom,
    });
    [view.x, view.y].forEach(({ low, high, label, unit }, i) => {
      const { axis, range } = this.axes[i];
      this.#set(range, { start: low, end: high });
      this.#set(axis.ticker, {
        desired_num_ticks: Math.max(3, Math.min(7, Math.round(room[i] / size / 75))),
        mantissas: unit === "°" && high - low >= 180 ? [1.8, 3, 4.5, 9] : [1, 2, 5],
      });
      this.#set(this.grids[i], { grid_line_color: color("faint") });
      this.#set(axis, {
        axis_label: unit ? `${label} (${unit})` : label,
        axis_label_text_color: color("muted"),
        axis_label_text_font_size: text,
        major_label_text_color: color("muted"),
        major_label_text_font_size: text,
      });
    });
    const renderers = view.marks.filter(charted).map((/** @type {Mark} */ mark, /** @type {number} */ i) => {
      const [glyph, data, style] = translate(this.Bokeh, mark, look), key = `${glyph} ${i}`;
      if (!this.#renderers.has(key)) {
        const fields = Object.fromEntries(Object.keys(data).map((field) => [field, { field }]));
        const data_source = this.make("ColumnDataSource", { data });
        this.#renderers.set(
          key,
          this.make("GlyphRenderer", { data_source, glyph: this.make(glyph, fields) }),
        );
      }
      const renderer = this.#renderers.get(key);
      this.#set(renderer.glyph, style);
      renderer.data_source.setv({ data }, { check_eq: false });
      return renderer;
    });
    const shown = this.plot.renderers;
    if (
      shown.length !== renderers.length ||
      shown.some((/** @type {any} */ each, /** @type {number} */ i) => each !== renderers[i])
    ) {
      this.plot.renderers = renderers;
    }
  }

  dispose() {
    this.#view?.remove();
  }
}
