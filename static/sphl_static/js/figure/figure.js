/** @import {Frame, Gesture, Reply, Spec, Values} from "sphl/types.js" */
/** @import {Job} from "sphl/figure/requests.js" */
import { ControlPanel } from "sphl/controls/panel.js";
import { scaleOf } from "sphl/controls/scale.js";
import { button, element, reducedMotion } from "sphl/dom.js";
import { Footer } from "sphl/figure/footer.js";
import { glidePath } from "sphl/figure/glide.js";
import { Requests } from "sphl/figure/requests.js";
import { Views } from "sphl/figure/views.js";
import { unpack } from "sphl/wire.js";

/**
 * What a figure needs from the page or the notebook that holds it.
 * @typedef {import("sphl/types.js").Engine & {bokeh: () => Promise<any>}} Host
 */

const RADIANS_PER_SECOND = 4;
const NARROW = 680; // pixels; below this the panes stack

/**
 * One live figure: it holds the controls' values, asks for frames and paints them.
 *
 * It sends the events `frame` (one has been painted), `settle` (the values have come to rest on a good
 * frame) and `visible` (it has scrolled into view).
 */
export class Figure extends EventTarget {
  /** The last frame that could be drawn, with its values and its link's query. */
  good = {
    values: /** @type {Values} */ ({}),
    query: "",
    frame: /** @type {Frame | undefined} */ (undefined),
  };
  visible = false;
  playing = !reducedMotion();
  #requests = new Requests((job) => this.#run(job));
  /** @type {{frame: Frame, draft: boolean} | null} */
  #fresh = null;
  /** @type {ReturnType<typeof glidePath> | null} */
  #glide = null;
  #scheduled = false;
  #lastTick = 0;
  #era = 0;
  #pause = button("", () => this.play(!this.playing));

  /** @param {HTMLElement} root @param {Spec} spec @param {Host} host @param {Values} start @param {string[]} [shown] */
  constructor(root, spec, host, start, shown) {
    super();
    this.root = root;
    this.spec = spec;
    this.host = host;
    /** What Reset goes back to. @type {Values} */
    this.start = { ...Object.fromEntries(spec.controls.map((each) => [each.name, each.default])), ...start };
    this.values = { ...this.start };
    this.clock = spec.controls.find((control) => control.rate);
    this.views = new Views(this);
    this.controls = new ControlPanel(this);
    this.footer = new Footer(this);
    this.controls.arrange(shown);
    this.#pause.hidden = true;
    this.#pause.textContent = this.playing ? "Pause" : "Play";
    const own = element("div", { class: "own" }, this.#pause, this.controls.more);
    this.footer.tools.append(button("Reset", () => this.reset()));
    root.append(
      element("div", { class: "picture" }, this.views.root, this.footer.message),
      this.footer.summary,
      this.controls.root,
      element("div", { class: "toolbar" }, own, this.footer.tools),
    );
    Object.assign(root.dataset, { frame: "0", segments: "0" });
    new ResizeObserver(([{ contentRect: { width } }]) => {
      const sideways = root.matches(".solo, :fullscreen") && innerWidth > 1.2 * innerHeight;
      root.classList.toggle("narrow", width < NARROW && !sideways);
    }).observe(root);
    new IntersectionObserver((entries) => {
      this.visible = entries.at(-1)?.isIntersecting ?? false;
      if (this.visible) this.dispatchEvent(new Event("visible"));
      this.wake();
    }, { rootMargin: "150px" }).observe(root);
    document.fonts.addEventListener("loadingdone", () => this.views.restyle());
  }

  /** Sets controls. @param {Values} values @param {boolean} [draft] whether a drag goes on */
  set(values, draft = false) {
    this.#glide = null;
    this.#change(values, draft);
  }

  /** Sets sliders to the tidy values in range that are nearest to these. @param {Values} values @param {boolean} draft */
  nudge(values, draft) {
    const tidy = this.spec.controls.filter(({ name }) => name in values).map((control) => {
      const scale = scaleOf(control);
      return [control.name, scale.value(scale.place(values[control.name]))];
    });
    this.set(Object.fromEntries(tidy), draft);
  }

  /** Moves the controls to these values in a short, smooth motion. @param {Values} values */
  glide(values) {
    if (reducedMotion() || !this.visible) return this.set(values);
    this.#glide = glidePath(this, values);
    this.wake();
  }

  /** @param {Gesture} gesture @param {boolean} [draft] */
  gesture(gesture, draft = false) {
    this.#glide = null;
    this.#requests.add({ gesture, draft, follows: Boolean(this.clock) }); // a clock records the drag
  }

  /** Has Python read what was typed for a control. @param {string} name @param {string} text */
  type(name, text) {
    this.#requests.add({ typed: { [name]: text }, draft: false });
  }

  /** Resolves once every request so far has been answered. */
  idle() {
    return this.#requests.drained;
  }

  reset() {
    this.#requests.clear();
    this.#era += 1;
    this.views.phase = 0;
    this.set(this.start);
  }

  /** @param {boolean} playing */
  play(playing) {
    this.playing = playing;
    this.#pause.textContent = playing ? "Pause" : "Play";
    if (this.clock && !playing) this.set({});
    this.wake();
  }

  /** Any request about this figure. @param {object} request @returns {Promise<Reply>} */
  async ask(request) {
    return unpack(await this.host.ask(JSON.stringify({ figure: this.spec.name, ...request })));
  }

  /** Takes the reply to an `open` request. @param {Reply} reply */
  open(reply) {
    Object.assign(this.values, reply.changed);
    if (reply.display?.controls) this.controls.arrange(this.controls.chosen = reply.display.controls);
    this.#accept(reply, { ...this.values }, false);
    this.footer.say(reply.refusal ?? reply.notes?.join(" ") ?? "");
  }

  /** Nothing can compute frames. @param {unknown} error */
  fail(error) {
    this.root.dataset.state = "error";
    this.footer.say(error instanceof Error ? error.message : String(error));
  }

  /** @param {Values} values @param {boolean} draft */
  #change(values, draft) {
    Object.assign(this.values, values);
    this.controls.show();
    this.#requests.add({ draft });
  }

  /** @param {Job} job */
  async #run(job) {
    const values = { ...this.values }, era = this.#era;
    try {
      const reply = await this.ask({ op: "draw", values, ...job });
      if (era !== this.#era) return;
      Object.assign(this.values, reply.changed);
      if (this.root.dataset.state === "error") this.root.dataset.state = "ready";
      if (!(this.#glide && reply.refusal)) this.footer.say(reply.refusal ?? "");
      this.#accept(reply, { ...values, ...reply.changed }, job.draft);
      if (job.typed || reply.refusal) this.controls.show(undefined, Boolean(job.typed));
    } catch (error) {
      this.#requests.clear();
      this.fail(error);
    }
  }

  /** @param {Reply} reply @param {Values} values @param {boolean} draft */
  #accept({ frame, query = "" }, values, draft) {
    if (frame) {
      this.good = { values, query, frame };
      this.#fresh = { frame, draft };
      this.wake();
    }
    if (!draft && this.#requests.empty && this.good.frame) this.dispatchEvent(new Event("settle"));
  }

  /** Asks for a turn at the next refresh of the screen. */
  wake() {
    if (this.#scheduled) return;
    this.#scheduled = true;
    requestAnimationFrame((now) => {
      this.#scheduled = false;
      this.#tick(now);
    });
  }

  /** @param {number} now */
  #tick(now) {
    const { views, clock, root: { dataset } } = this, fresh = this.#fresh;
    const seconds = Math.min((now - this.#lastTick) / 1000, 0.1);
    this.#lastTick = now;
    this.#fresh = null;
    if (fresh) {
      views.show(fresh.frame, fresh.draft);
      this.footer.show(fresh.frame, fresh.draft);
      this.controls.show(fresh.frame);
    }
    const ticking = clock && !this.good.frame?.idle.includes(clock.name);
    const moving = this.playing && this.visible && (views.animated || Boolean(ticking));
    if (moving) views.phase += RADIANS_PER_SECOND * seconds;
    views.paint(moving);
    if (fresh) {
      this.#pause.hidden = !views.animated && !ticking;
      dataset.frame = String(Number(dataset.frame) + 1);
      dataset.segments = String(views.segments);
      this.dispatchEvent(new Event("frame"));
    }
    if (this.#glide) {
      const [values, arrived] = this.#glide(now);
      if (arrived) this.#glide = null;
      this.#change(values, !arrived);
    } else if (moving && ticking && dataset.state === "ready") {
      const { name, low, high, rate } = clock,
        time = (this.values[name] - low + rate * seconds) % (high - low);
      this.#change({ [name]: +(low + time).toFixed(4) }, true);
    }
    if (moving || this.#glide) this.wake();
  }
}
