import { element, setText } from "sphl/dom.js";

const LONG = 400; // ms; a reader who has waited this long needs to be told

/** Says when a figure's picture is behind its controls. */
export class Status {
  #words = element("span");
  root = element("div", { class: "status", "aria-live": "polite" }, this.#words);
  #timer = 0;
  #late = false;
  #standIn = false;

  /** @param {HTMLElement} figure its root @param {HTMLElement} views */
  constructor(figure, views) {
    this.figure = figure;
    this.views = views;
  }

  /** The picture is one of other settings than were asked for, and only holds the place. @param {boolean} is */
  set standIn(is) {
    if (is === this.#standIn) return;
    this.views.inert = this.#standIn = is;
    this.#show();
  }

  /** A frame has been asked for. */
  wait() {
    this.#timer ||= setTimeout(() => {
      this.#late = true;
      this.#show();
    }, LONG);
  }

  /** An answer has come. The sign stays up through a run of slow ones. @param {boolean} more are to come */
  answered(more) {
    const slow = this.#late;
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#late = false;
    if (more) this.wait();
    if (!(more && slow)) this.#show();
  }

  #show() {
    const busy = this.#late || this.#standIn, starting = this.figure.dataset.state === "loading";
    this.figure.toggleAttribute("data-busy", busy);
    this.figure.toggleAttribute("data-stand-in", this.#standIn);
    const words = this.#standIn ? "Loading your settings…" : starting ? "Starting…" : "Computing…";
    setText(this.#words, busy ? words : "");
  }
}
