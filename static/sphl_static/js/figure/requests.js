/** @import {Gesture, Values} from "sphl/types.js" */

/** @typedef {{draft: boolean, gesture?: Gesture, typed?: Values}} Job */

/**
 * Keeps one request in flight. Of the positions of a drag only the latest is sent; a typed value or a
 * finished gesture is never dropped.
 */
export class Requests {
  /** @type {Job[]} */
  #waiting = [];
  busy = false;
  drained = Promise.resolve();

  /** @param {(job: Job) => Promise<void>} run */
  constructor(run) {
    this.run = run;
  }

  get empty() {
    return !this.#waiting.length;
  }

  /** @param {Job} job */
  add(job) {
    const last = this.#waiting.at(-1);
    // A job reads the controls when it is sent, so one that only redraws is covered by any other.
    const redraws = (/** @type {Job} */ each) => !each.gesture && !each.typed;
    if (last?.draft && !redraws(last) && job.draft && redraws(job)) return;
    if (last && (redraws(last) || (last.draft && last.gesture?.name === job.gesture?.name))) {
      this.#waiting.pop();
    }
    this.#waiting.push(job);
    if (!this.busy) this.drained = this.#drain();
  }

  clear() {
    this.#waiting = [];
  }

  async #drain() {
    this.busy = true;
    try {
      for (let job; (job = this.#waiting.shift());) await this.run(job);
    } finally {
      this.busy = false;
    }
  }
}
