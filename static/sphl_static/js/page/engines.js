/** @import {Engine} from "sphl/types.js" */
import { startBrowserEngine } from "sphl/engine/browser.js";
import { config, loadPacked } from "sphl/page/assets.js";
import { connectServer } from "sphl/page/server.js";

const NO_ENGINE = config.mode === "server"
  ? "The server does not answer, and this browser could not run the figure itself. Move a control to try again."
  : "This browser could not start the figure’s engine. It needs WebAssembly and a recent browser.";

/**
 * Where a page's frames are computed: on the server at first, and in the browser from the moment that it
 * can. Either covers for the other. It sends `change` when the place changes.
 */
export class Engines extends EventTarget {
  place = config.mode === "server" ? "server" : "browser";
  /** @type {ReturnType<typeof connectServer> | null} */
  #server = null;
  /** @type {Promise<Engine> | null} */
  #starting = null;
  /** @type {Engine | null} */
  #browser = null;
  /** @type {Set<Promise<unknown>>} */
  #asked = new Set();

  /** @param {() => string[]} rehearsal requests that the browser engine answers once, unseen, before it takes over */
  constructor(rehearsal) {
    super();
    this.rehearsal = rehearsal;
  }

  /** An engine that can answer now, as soon as there is one. @returns {Promise<Engine>} */
  async available() {
    if (this.#browser) return this.#browser;
    const engines = [this.#starting ??= this.#startBrowser()];
    if (config.mode === "server") engines.push(this.#server ??= this.#connect());
    try {
      return await Promise.any(engines);
    } catch {
      throw new Error(NO_ENGINE);
    }
  }

  /** @param {string} request */
  async ask(request) {
    try {
      return await this.#askOnce(request);
    } catch {
      return await this.#askOnce(request);
    }
  }

  /** @param {string} request */
  async #askOnce(request) {
    const engine = await this.available(), reply = engine.ask(request);
    this.#asked.add(reply);
    try {
      return await reply;
    } catch (error) {
      if (engine === this.#browser && config.mode === "server") {
        this.#browser = null;
        (this.#starting = Promise.reject(error)).catch(() => {});
        this.#move("server");
      }
      throw error;
    } finally {
      this.#asked.delete(reply);
    }
  }

  #connect() {
    const connection = connectServer(() => this.#server = null);
    connection.catch(() => this.#server = null);
    return connection;
  }

  async #startBrowser() {
    if (!config.engine) throw new Error("This copy was installed without the browser engine.");
    const engine = await startBrowserEngine(config.engine, loadPacked);
    // The first frame of a figure imports its modules, which would show as a stall in the middle of a drag.
    for (const request of this.rehearsal()) await engine.ask(request);
    this.#browser = engine;
    this.#move("browser");
    const server = this.#server;
    this.#server = null;
    Promise.allSettled(this.#asked).then(async () => (await server)?.close()).catch(() => {});
    return engine;
  }

  /** @param {string} place */
  #move(place) {
    this.place = place;
    this.dispatchEvent(new Event("change"));
  }
}
