/** @import {Editor} from "sphl/bench/editor.js" */

/** @typedef {{id: string, title: string, time: number, scene: string, view: number[]}} Work */

const PREFIX = "sphl-bench-work-";
const CURRENT = "sphl-bench-current";

/** A sandboxed frame has no storage, and any may be full. @template T @param {(storage: Storage) => T} use */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** @param {string} id @returns {Work | undefined} */
function read(id) {
  const work = withStorage((storage) => JSON.parse(storage.getItem(PREFIX + id) ?? ""));
  return typeof work?.scene === "string" ? { ...work, id } : undefined;
}

/** The scenes that this browser holds, the latest first. */
export function works() {
  const keys = withStorage((storage) => Object.keys(storage)) ?? [];
  const found = keys.flatMap((key) => key.startsWith(PREFIX) && read(key.slice(PREFIX.length)) || []);
  return found.sort((one, other) => other.time - one.time);
}

/** @param {Work} work */
export const discard = (work) => withStorage((storage) => storage.removeItem(PREFIX + work.id));

/**
 * Keeps edited scenes in the browser. Each has an entry of its own, which only its own edits overwrite: a link,
 * a file, an example or a second tab starts another.
 */
export class Keeping {
  /** The entry that the scene on the bench belongs to, if it has one yet. */
  #id = "";
  /** The scene as it was last seen, and so as its entry should hold it. */
  #seen = "";
  #away = true;
  /** Whether the last edit could not be kept. */
  failed = false;

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    editor.figure.addEventListener("settle", () => this.#keep());
    editor.addEventListener("leave", () => this.#away = true);
    editor.addEventListener("arrive", () => this.#arrive(true));
  }

  /** @param {boolean} bare whether the address asks for no scene, so the last work should come back */
  async start(bare) {
    const last = bare && read(withStorage((storage) => storage.getItem(CURRENT)) ?? "");
    if (last) await this.resume(last);
    else this.#arrive(false);
  }

  /** @param {Work} work */
  resume({ scene, view }) {
    return this.editor.load("restore", { scene, view });
  }

  /** @param {boolean} chosen by the reader, and not by a link */
  #arrive(chosen) {
    const { scene } = this.editor.figure.good.values, same = scene === this.#seen;
    this.#seen = scene;
    this.#away = false;
    if (same) return;
    this.#id = works().find((work) => work.scene === scene)?.id ?? "";
    if (chosen && !this.#id && scene.startsWith("{")) this.#write();
    else if (chosen) withStorage((storage) => storage.setItem(CURRENT, this.#id));
  }

  #keep() {
    const { scene } = this.editor.figure.good.values, edited = scene !== this.#seen;
    if (this.#away) return;
    // Reset and undo can jump to an example or to other work, which is no edit of this one.
    if (edited && (!scene.startsWith("{") || works().some((work) => work.scene === scene))) {
      this.#arrive(true);
    } else if (this.#id || (edited && this.editor.editing)) this.#write();
    this.#seen = scene;
  }

  #write() {
    const { scene, view } = this.editor.figure.good.values, title = this.editor.facts?.title;
    if (read(this.#id)?.scene !== this.#seen) {
      this.#id = `${Date.now()}-${Math.random().toString(36).slice(2)}`;
    }
    this.failed = !withStorage((storage) => {
      storage.setItem(PREFIX + this.#id, JSON.stringify({ title, time: Date.now(), scene, view }));
      storage.setItem(CURRENT, this.#id);
      return true;
    });
    this.editor.update();
  }
}
