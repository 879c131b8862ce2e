/** @import {Editor, Opening} from "sphl/bench/editor.js" */
/** @import {Work} from "sphl/bench/store.js" */
import { snapshot } from "sphl/bench/likeness.js";
import * as store from "sphl/bench/store.js";

/** What of a work counts as a change. @param {Pick<Work, "scene" | "view" | "typed">} work */
const contentOf = ({ scene, view = [], typed = [] }) => JSON.stringify([scene, view, typed]);

/**
 * Keeps edited scenes in the browser. An entry is changed only by editing it, in the tab that made or opened it,
 * until something else is opened there. So a link, a second tab, Reset, or an undo that goes back to another
 * scene never overwrites one: their edits start an entry of their own.
 */
export class Keeping {
  /** The entry that edits go to, as this tab last wrote or read it. @type {Work | undefined} */
  #own;
  /** The opening that `#own` belongs to. @type {Opening | undefined} */
  #opening;
  /** The scene as it was last seen. */
  #seen = "";
  #away = true;
  /** Whether the last edit could not be kept. */
  failed = false;

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    editor.figure.addEventListener("settle", () => this.#keep());
    editor.figure.addEventListener("frame", () => this.#keepPicture());
    editor.addEventListener("typing", () => this.#keep());
    editor.addEventListener("leave", () => this.#away = true);
    editor.addEventListener("arrive", () => {
      this.#away = false;
      this.#keep();
      this.#keepPicture();
    });
  }

  /** @param {boolean} bare whether the address asks for no scene, so the last work should come back */
  async start(bare) {
    const { editor } = this, { scene } = editor.figure.opened, place = store.place();
    const reloaded = place?.scene === scene ? place : undefined;
    const work = store.read(reloaded?.id ?? "") ?? (bare ? store.current() : undefined);
    editor.begin(reloaded?.opening ?? { scene, view: editor.figure.opened.view });
    [this.#opening, this.#seen] = [editor.opening, scene];
    const untouched = editor.figure.good.values.scene === scene; // the reader may not have waited
    if (work && untouched && bare && work.scene !== scene) return await this.resume(work);
    this.#away = false;
    if (work && work.scene === scene) this.#takeUp(work);
    else this.#keep();
    await editor.figure.idle();
  }

  /** @param {Work} work */
  async resume(work) {
    if (await this.editor.load("restore", { scene: work.scene, view: work.view })) this.#takeUp(work);
    await this.editor.figure.idle();
  }

  /** Makes the entry of the scene on the bench this tab's own, and enters what was being typed. @param {Work} work */
  #takeUp(work) {
    this.#own = work;
    store.setCurrent(work.id);
    this.#keepPlace();
    this.#keepPicture();
    if (work.typed?.length) this.editor.edit(true);
    for (const typed of work.typed ?? []) this.editor.send("enter", typed);
  }

  #keep() {
    if (this.#away) return;
    const { editor } = this, { scene, view } = editor.figure.good.values, typed = [...editor.unconfirmed];
    const opened = this.#opening !== editor.opening, edited = scene !== this.#seen;
    const isExample = !scene.startsWith("{") && !typed.length;
    [this.#opening, this.#seen] = [editor.opening, scene];
    if (opened) this.#own = undefined;
    // An entry that this tab made only to hold some typing has no use once that is gone.
    if (isExample && this.#own && this.#own.scene === scene) store.discard(this.#own);
    if (isExample && (opened || edited)) store.setCurrent("");
    if (editor.editing && !isExample && (this.#own || opened || edited || typed.length)) {
      this.#write({ scene, view, typed });
    }
    this.#keepPlace();
  }

  /** @param {Pick<Work, "scene" | "view" | "typed">} content */
  #write(content) {
    const own = this.#own, stored = own && store.read(own.id);
    if (stored && contentOf(own) === contentOf(content)) return;
    const mine = stored && stored.scene === own.scene; // another tab may have changed it
    const twin = !mine && !content.typed?.length &&
      store.works().find(({ scene }) => scene === content.scene);
    if (twin) {
      this.#own = undefined;
      return void store.setCurrent(twin.id);
    }
    const id = mine ? own.id : `${Date.now()}-${Math.random().toString(36).slice(2)}`;
    const work = { id, title: this.editor.facts?.title ?? "", time: Date.now(), ...content };
    const failed = !store.write(work);
    if (!failed) store.setCurrent((this.#own = work).id);
    if (this.failed !== (this.failed = failed)) this.editor.update();
  }

  #keepPlace() {
    const id = this.#own?.scene === this.#seen ? this.#own.id : "";
    store.setPlace({ id, scene: this.#seen, opening: this.editor.opening });
  }

  /** The picture is painted a moment after its scene is kept. */
  #keepPicture() {
    const { stage, resting, figure } = this.editor, own = this.#own;
    if (
      own && own.scene === figure.good.values.scene && resting && stage?.canvas.width && stage.canvas.height
    ) {
      store.setPicture(own.id, snapshot(stage.canvas));
    }
  }
}
