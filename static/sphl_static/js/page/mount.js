/** @import {Reply, Spec, Values} from "sphl/types.js" */
/** @import {Engines} from "sphl/page/engines.js" */
import { element } from "sphl/dom.js";
import { Figure } from "sphl/figure/figure.js";
import { config, loadBokeh, loadFile } from "sphl/page/assets.js";
import { displayButtons, setDisplay } from "sphl/page/display.js";
import { pageAddress, queryOf, sharingButtons } from "sphl/page/sharing.js";
import { unpack } from "sphl/wire.js";

/**
 * What the page says about one of its figures.
 * @typedef {object} Setup
 * @property {Spec} spec
 * @property {Values} start
 * @property {string[]} [shown]
 * @property {string} query
 * @property {string} first the packed reply that opens it
 */

/** @param {Figure} figure @param {Reply} reply */
function open(figure, reply) {
  if (figure.root.classList.contains("solo")) setDisplay(reply.display ?? {});
  figure.open(reply);
  return new Promise((painted) => figure.addEventListener("frame", painted, { once: true }));
}

/** A figure alone keeps its state in the address, without adding to the history. @param {Figure} figure */
function keepAddress(figure) {
  const write = () => {
    try {
      history.replaceState(null, "", Object.assign(new URL(location.href), { search: queryOf(figure) }));
    } catch { /* a sandboxed frame may not change its address */ }
  };
  figure.addEventListener("settle", write);
  addEventListener("sphl-display", write);
}

/** @param {Figure} figure @param {Setup} setup @param {Engines} engines */
async function bringToLife(figure, { first, spec }, engines) {
  const { root } = figure, solo = root.classList.contains("solo");
  const reply = unpack(new Uint8Array(await (await loadFile(first)).arrayBuffer()));
  // A figure's own script builds its interface at once, and may leave something to do when the figure is live.
  const whenLive = spec.script && (await import(spec.script)).extend(figure);
  await open(figure, reply);
  await engines.available();
  // A server has read the link already. Elsewhere only the engine can, so the defaults show until it is up.
  const linked = config.mode !== "server" && location.search && (solo || location.hash === `#${root.id}`);
  if (linked) await open(figure, await figure.ask({ op: "open", query: location.search.slice(1) }));
  if (whenLive) await whenLive();
  await Promise.all([...figure.views.panes.values()].map((pane) => Reflect.get(pane, "ready")));
  if (solo) keepAddress(figure);
  root.dataset.state = "ready";
  figure.wake();
}

/** What a figure is and where it is from, for someone who has followed a link to it. @param {Spec} spec */
function about({ title, caption, chapter: [path, name] }) {
  const trail = [["", "SphL Explorer"], [path, name]].flatMap(([path, name]) => {
    const href = name && pageAddress(path, "");
    return href ? [element("a", { href }, name), " › "] : [];
  });
  return element("div", { class: "about" }, ...trail, element("b", {}, title), " ", caption);
}

/** Builds a figure's controls now, and does the rest when it first comes into view.
 * @param {HTMLElement} root @param {Engines} engines */
export function mountFigure(root, engines) {
  /** @type {Setup} */
  const setup = JSON.parse(root.querySelector("script")?.textContent ?? "");
  const host = { ask: engines.ask.bind(engines), bokeh: loadBokeh };
  const figure = new Figure(root, setup.spec, host, setup.start, setup.shown);
  if (root.classList.contains("solo") && self === top) root.prepend(about(setup.spec));
  const showPlace = () => root.dataset.engine = engines.place;
  showPlace();
  engines.addEventListener("change", showPlace);
  addEventListener("sphl-display", () => figure.views.restyle());
  figure.footer.tools.append(
    ...sharingButtons(figure),
    ...root.classList.contains("solo") ? displayButtons() : [],
  );
  figure.addEventListener("visible", () => {
    bringToLife(figure, setup, engines).catch((error) => figure.fail(error));
  }, { once: true });
  return figure;
}
