/** @import {Figure} from "sphl/figure/figure.js" */
import { button, element, saveFile } from "sphl/dom.js";
import { animationForm } from "sphl/page/animation.js";
import { config, loadFile } from "sphl/page/assets.js";
import { download, FORMATS } from "sphl/page/download.js";
import { linkTo, onTheWeb, pageAddress } from "sphl/page/link.js";

const FRAMED = self !== top;

/** @param {Figure} figure @param {string} title @param {...(Node | string)} content */
export function openDialog(figure, title, ...content) {
  const dialog = element("dialog", { "aria-label": title }, element("h2", {}, title), ...content);
  dialog.append(element("div", { class: "tools" }, button("Close", () => dialog.close())));
  dialog.addEventListener("close", () => dialog.remove());
  figure.root.appendChild(dialog).showModal();
  return dialog;
}

/** Shows a text, selected, with a button that copies it.
 * @param {Figure} figure @param {string} title @param {string} text @param {string} [advice] */
function offer(figure, title, text, advice) {
  const box = element("textarea", { readonly: true, rows: 4, "aria-label": title }, text);
  const copy = button("Copy", async () => {
    box.select();
    copy.textContent = await copied(text) ? "Copied" : "Press Ctrl+C or ⌘C";
  });
  const dialog = openDialog(figure, title, advice ? element("p", {}, advice) : "", box);
  dialog.querySelector(".tools")?.prepend(copy);
  box.select();
  return dialog;
}

/** A page over plain HTTP, or in a frame, may not use the clipboard. @param {string} text */
const copied = (text) =>
  Promise.resolve().then(() => navigator.clipboard.writeText(text)).then(() => true, () => false);

/**
 * A button that acts on the figure's state once all that the reader has set is in it.
 * @param {Figure} figure @param {string} label @param {() => unknown} act
 */
function stateButton(figure, label, act) {
  let waiting = false;
  return button(label, async () => {
    if (waiting) return;
    waiting = true;
    try {
      if (await figure.settled()) await act();
    } catch (error) {
      figure.fail(error);
    } finally {
      waiting = false;
    }
  });
}

/** @param {Figure} figure */
function copyButton(figure) {
  const copy = stateButton(figure, "Copy link", async () => {
    const link = linkTo(figure), title = "Link to this figure";
    if (!onTheWeb(link)) {
      const advice = "This figure is a file on your computer, so nobody else can open this link. " +
        "To share it as it is now, send a live file.";
      const dialog = offer(figure, title, link, advice);
      dialog.querySelector(".tools")?.prepend(button("Save a live file…", () => {
        dialog.close();
        chooseDownload(figure);
      }));
    } else if (await copied(link)) {
      copy.textContent = "Copied";
      setTimeout(() => copy.textContent = "Copy link", 1500);
    } else offer(figure, title, link);
  });
  return copy;
}

/** @param {Figure} figure */
function embed(figure) {
  const link = linkTo(figure), { pathname, search, hash } = new URL(link), local = !onTheWeb(link);
  const frame = element("iframe", {
    src: local ? pathname.split("/").at(-1) + search + hash : link,
    title: figure.spec.title,
    width: 960,
    height: 600,
    allow: "fullscreen",
    allowfullscreen: true,
  });
  frame.style.cssText = "border: 0; max-width: 100%";
  const advice = local ? "Keep this file in the same folder as the page or the slides that show it." : "";
  offer(figure, "Embed this figure", frame.outerHTML, advice);
}

/** A sandbox drops a download without a word, and nothing inside it can tell. @param {Figure} figure */
export function mentionBlockedDownload(figure) {
  if (!FRAMED) return;
  const advice = "If no file has arrived, the page around this figure blocks downloads (its iframe needs " +
    "allow-downloads). Open this address in a new tab, and download it there.";
  offer(figure, "Did the file arrive?", linkTo(figure), advice);
}

/** @param {Figure} figure */
function chooseDownload(figure) {
  const status = element("p", { role: "status" });
  /** @param {() => Promise<void>} save */
  const attempt = async (save) => {
    status.textContent = "Preparing the file…";
    await save().then(() => {
      dialog.close();
      mentionBlockedDownload(figure);
    }, (error) => status.textContent = error.message);
  };
  const choices = FORMATS.map((format) => {
    const choice = button(format[1], () => attempt(() => download(figure, format)));
    choice.prepend(element("b", {}, format[0].toUpperCase()), " ");
    return choice;
  });
  const animation = animationForm(figure, attempt);
  const notices = async () => saveFile(await (await loadFile(config.files.notices)).blob(), "NOTICES.txt");
  const dialog = openDialog(
    figure,
    "Download",
    element("div", { class: "formats" }, ...choices, animation),
    status,
  );
  dialog.querySelector(".tools")?.prepend(button("License notices", () => attempt(notices)));
}

/** @param {Figure} figure @param {string} title @param {string} link */
function openTab(figure, title, link) {
  if (open(link, "_blank")) return;
  offer(figure, title, link, "This page may not open a new tab. Copy this address into one.");
}

/** @param {Figure} figure */
function benchButton(figure) {
  const title = "Open on the bench";
  const open = stateButton(figure, title, async () => {
    const { query, refusal } = await figure.ask({ op: "bench", values: figure.good.values });
    if (query === undefined) return figure.footer.say(refusal ?? "");
    const link = pageAddress("bench", query) ?? "";
    const slide = FRAMED || config.mode === "file" || document.fullscreenElement;
    if (slide) openTab(figure, title, link);
    else location.assign(link);
  });
  open.hidden = true;
  figure.addEventListener(
    "frame",
    () => open.hidden = !figure.good.frame?.scene || !pageAddress("bench", ""),
  );
  return open;
}

/** @param {Figure} figure */
async function fullScreen(figure) {
  const { root, footer } = figure;
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) root.requestFullscreen();
  else if (FRAMED && "requestFullscreen" in Element.prototype) {
    footer.say("Full screen is not allowed here. The iframe needs allowfullscreen.");
  } else if (FRAMED || !root.classList.contains("solo")) {
    // An iPhone has no full screen for a page; the nearest thing is a tab that the figure has to itself.
    await figure.settled();
    openTab(figure, "This figure alone", linkTo(figure));
  } else {footer.say(
      "This browser has no full screen. For more room, turn the phone sideways and hide the toolbar.",
    );}
}

/** The buttons that take a figure elsewhere. @param {Figure} figure */
export function sharingButtons(figure) {
  return [
    benchButton(figure),
    copyButton(figure),
    stateButton(figure, "Embed", () => embed(figure)),
    stateButton(figure, "Download", () => chooseDownload(figure)),
    button("Full screen", () => fullScreen(figure)),
  ];
}
