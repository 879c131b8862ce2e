// The Download menu's animation. Only a server can make one.

/** @import {Figure} from "sphl/figure/figure.js" */
import { element, saveFile } from "sphl/dom.js";
import { address, config } from "sphl/page/assets.js";
import { fileNameOf } from "sphl/page/download.js";
import { queryOf } from "sphl/page/link.js";

/** @param {Figure} figure @param {string} name the control to sweep, if any @param {string} range */
async function saveAnimation(figure, name, range) {
  const body = new URLSearchParams(queryOf(figure));
  if (name) body.set(name, range);
  const response = await fetch(address(`animation/${figure.spec.name}`), { method: "POST", body })
    .catch(() => {
      throw new Error("An animation needs the server, which does not answer.");
    });
  if (response.status === 500) throw new Error("The animation failed, which is a fault of the program.");
  if (!response.ok) throw new Error(await response.text());
  saveFile(await response.blob(), fileNameOf(figure, "gif"));
}

/** @param {Figure} figure @param {(save: () => Promise<void>) => Promise<void>} attempt */
export function animationForm(figure, attempt) {
  const sliders = figure.spec.controls
    .filter(({ kind, hidden, rate }) => ["slider", "medium", "radius"].includes(kind) && !hidden && !rate)
    .sort((a, b) => Number(a.more) - Number(b.more));
  const options = sliders.map(({ name, label }) => element("option", { value: name }, label));
  if (figure.views.animated || figure.clock) {
    options.unshift(element("option", { value: "" }, "Nothing: let it play"));
  }
  if (config.mode !== "server" || !options.length) return "";

  const varied = element("select", { onchange: offerRange }, ...options);
  const from = element("input", { required: true }), to = element("input", { required: true });
  const ends = [element("label", {}, "from", from), element("label", {}, "to", to)];
  function offerRange() {
    const control = sliders.find(({ name }) => name === varied.value);
    for (const end of ends) end.hidden = !control;
    from.value = String(control?.low ?? control?.least ?? 0);
    to.value = String(control?.high ?? -(control?.least ?? 0));
  }
  offerRange();

  const save = element("button", {}, element("b", {}, "GIF"), " Animation, for PowerPoint or Keynote");
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    save.disabled = true;
    await attempt(() => saveAnimation(figure, varied.value, `${from.value}:${to.value}`));
    save.disabled = false;
  };
  const range = element("div", {}, element("label", {}, "Vary", varied), ...ends);
  return element("form", { class: "animation", onsubmit }, save, range);
}
