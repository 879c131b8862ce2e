/** @import {Figure} from "sphl/figure/figure.js" */

/**
 * What Python says about the scene beside the picture. While something is dragged only the first three come.
 * @typedef {{path: string, area: number, at: number[]}} Shape
 * @typedef {object} Facts
 * @property {Record<string, any>[]} pins
 * @property {string} selected
 * @property {Shape | null} shape of what is selected
 * @property {string} title
 * @property {string} caption
 * @property {(Shape & {target: string, name: string})[]} items
 * @property {Record<string, any>[]} fields
 * @property {boolean} ghosts
 * @property {string} show
 * @property {string[][]} shows
 * @property {[string, string[][]][]} palette
 * @property {string[][]} presets
 * @property {string} empty
 * @property {string} file
 */

/**
 * What the parts of the bench's interface share. Python makes every change to the scene; this only asks.
 * It sends `update` when there is something new to show, and `leave` and `arrive` around a change of scene.
 */
export class Editor extends EventTarget {
  /** @type {Facts | undefined} */
  facts;
  editing = false;
  /** Whether the last frame was one at rest. */
  resting = true;

  /** @param {Figure} figure */
  constructor(figure) {
    super();
    this.figure = figure;
    for (const kind of ["frame", "settle"]) figure.addEventListener(kind, () => this.update());
  }

  update() {
    const extra = this.figure.good.frame?.extra;
    if (!extra) return;
    this.resting = "items" in extra;
    const facts = this.facts = { ...this.facts, ...extra };
    Object.assign(
      facts.items.find((/** @type {any} */ each) => each.target === facts.selected) ?? {},
      facts.shape,
    );
    this.dispatchEvent(new Event("update"));
  }

  /** @param {(facts: Facts) => void} show */
  onUpdate(show) {
    this.addEventListener("update", () => this.facts && show(this.facts));
  }

  /** @param {boolean} editing */
  edit(editing) {
    this.figure.root.classList.toggle("editing", this.editing = editing);
    if (!editing && this.figure.values.selected) this.select("");
    this.update();
  }

  /** @param {string} target */
  select(target) {
    this.figure.set({ selected: target });
  }

  /** @param {string} name @param {Record<string, unknown>} [detail] @param {number[]} [at] @param {boolean} [draft] */
  send(name, detail = {}, [x, y] = [0, 0], draft = false) {
    this.figure.gesture({ name, x, y, detail }, draft);
  }

  /** Puts another scene on the bench, once the last edit has been kept.
   * @param {string} gesture @param {Record<string, unknown>} detail */
  async load(gesture, detail) {
    await this.figure.idle();
    this.dispatchEvent(new Event("leave"));
    this.send(gesture, detail);
    await this.figure.idle();
    this.dispatchEvent(new Event("arrive"));
  }

  /** The pane of the scene. It is made anew when the view goes to 3D and back. */
  get stage() {
    return /** @type {import("sphl/views/stage.js").Stage | undefined} */ (this.figure.views.panes.get(
      "scene",
    ));
  }
}
