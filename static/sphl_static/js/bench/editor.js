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
 * @property {boolean} images
 * @property {string} show
 * @property {string[][]} shows
 * @property {[string, string[][]][]} palette
 * @property {string[][]} presets
 * @property {string} empty
 * @property {string} file
 */

/** @typedef {{scene?: string, view?: number[]}} Opening */
/** @typedef {{key: string, text: string, target: string}} Typed */

/**
 * What the parts of the bench's interface share. Python makes every change to the scene; this only asks.
 * It sends `update` when there is something new to show, `leave` and `arrive` around a change of scene, and
 * `typing` when `unconfirmed` changes.
 */
export class Editor extends EventTarget {
  /** @type {Facts | undefined} */
  facts;
  editing = false;
  /** Whether the last frame was one at rest. */
  resting = true;
  /** The scene on the bench as it was opened. Each opening has its own, so it also tells them apart.
   * @type {Opening} */
  opening = {};
  /** What has been typed in the inspector and may not be in the scene yet. @type {Set<Typed>} */
  unconfirmed = new Set();

  /** @param {Figure} figure */
  constructor(figure) {
    super();
    this.figure = figure;
    for (const kind of ["frame", "settle"]) figure.addEventListener(kind, () => this.update());
    figure.addEventListener("reset", () => this.opening = { ...this.opening });
  }

  /** Takes the scene as newly opened, so that Reset comes back to it. @param {Opening} [opening] */
  begin(opening) {
    const { figure } = this, { scene, view } = figure.good.values;
    this.opening = opening ?? { scene, view };
    const linked = this.opening.scene === figure.opened.scene;
    figure.start = { ...figure.opened, ...!linked && { ray: [], zoom: 1 }, ...this.opening };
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

  /** Puts another scene on the bench, once the last edit has been kept, and tells whether it opened.
   * @param {string} gesture @param {Record<string, unknown>} detail @param {Opening} [opening] if it had one before */
  async load(gesture, detail, opening) {
    await this.figure.settled();
    const before = this.figure.good;
    this.dispatchEvent(new Event("leave"));
    this.send(gesture, detail);
    await this.figure.idle();
    const opened = this.figure.good !== before;
    if (opened) this.begin(opening);
    this.dispatchEvent(new Event("arrive"));
    return opened;
  }

  /** The pane of the scene. It is made anew when the view goes to 3D and back. */
  get stage() {
    return /** @type {import("sphl/views/stage.js").Stage | undefined} */ (this.figure.views.panes.get(
      "scene",
    ));
  }
}
