/** @import {Engine} from "sphl/types.js" */
import { element } from "sphl/dom.js";
import { address, config, loadBokeh, loadScript } from "sphl/page/assets.js";
import { openChannel } from "sphl/panel/channel.js";

/** @template T @param {string} what @param {Promise<T>} work */
const step = (what, work) =>
  work.catch((cause) => {
    throw new Error(`The server does not answer: ${what} failed.`, { cause });
  });

async function token() {
  const response = await fetch(address("token"));
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return response.text();
}

/** A session with one of the server's Panel applications. @param {string} application */
export async function openSession(application) {
  const [Bokeh, admission] = await Promise.all([
    step(`loading ${config.files.bokeh}`, loadBokeh()),
    step("asking for a session", token()),
    step(`loading ${config.files.shims}`, loadScript("shims")),
  ]);
  await step(`loading ${config.files.panel}`, loadScript("panel"));
  const url = address(`${application}/ws`).href.replace(/^http/, "ws");
  const session = await step(
    "opening its WebSocket",
    Bokeh.require("client/connection").pull_session(url, admission),
  );
  return { Bokeh, session };
}

/**
 * Opens the session that this page's figures ask for frames.
 * @param {() => void} onlost
 * @returns {Promise<Engine & {close: () => void}>}
 */
export async function connectServer(onlost) {
  const { Bokeh, session } = await openSession("session");
  const linked = new Promise((resolve) => addEventListener("sphl-link", resolve, { once: true }));
  const holder = document.body.appendChild(element("div", { hidden: true }));
  await Bokeh.embed.add_document_standalone(session.document, holder);
  const channel = openChannel(/** @type {CustomEvent} */ (await linked).detail);
  const close = () => {
    session.close();
    holder.remove();
    channel.fail(new Error("The connection to the server was lost."));
  };
  session.document.on_event("connection_lost", () => {
    onlost();
    close();
  });
  return { ask: channel.ask, close };
}
