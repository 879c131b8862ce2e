/** @import {Engine} from "sphl/types.js" */
import { element } from "sphl/dom.js";
import { address, loadBokeh, loadScript } from "sphl/page/assets.js";
import { openChannel } from "sphl/panel/channel.js";

/**
 * Opens this page's session with the Panel server.
 * @param {() => void} onlost
 * @returns {Promise<Engine & {close: () => void}>}
 */
export async function connectServer(onlost) {
  const [Bokeh, response] = await Promise.all([loadBokeh(), fetch(address("token")), loadScript("shims")]);
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  await loadScript("panel");
  const url = address("session/ws").href.replace(/^http/, "ws");
  const session = await Bokeh.require("client/connection").pull_session(url, await response.text());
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
