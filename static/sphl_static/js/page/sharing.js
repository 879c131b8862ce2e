/** @import {Figure} from "sphl/figure/figure.js" */
import { button, element, saveFile } from "sphl/dom.js";
import { address, config, loadFile } from "sphl/page/assets.js";
import { displayQuery } from "sphl/page/display.js";
import { download, FORMATS } from "sphl/page/download.js";

/** The query for what a figure shows now. @param {Figure} figure */
export function queryOf(figure) {
  const { chosen } = figure.controls;
  const controls = chosen && `controls=${chosen.join(",") || "none"}`;
  // With no query a file opens as it was saved, so there a link to the defaults has to state one of them.
  const first = figure.spec.controls.find(({ kind }) => kind === "slider");
  const query = figure.good.query || (config.mode === "file" && first && `${first.name}=${first.default}`);
  return [query, controls, ...displayQuery()].filter(Boolean).join("&");
}

/** The address of a page, or null in a file that knows of no site. @param {string} path @param {string} query */
export function pageAddress(path, query) {
  const home = config.mode === "file" ? config.home : address("").href;
  return home
    ? Object.assign(new URL(path + (config.mode === "site" && path ? "/" : ""), home), { search: query }).href
    : null;
}

/** @param {Figure} figure */
function linkTo(figure) {
  const query = queryOf(figure), here = Object.assign(new URL(location.href), { search: query, hash: "" });
  if (config.mode !== "file") return pageAddress(`figure/${figure.spec.name}`, query) ?? "";
  if (!figure.root.classList.contains("solo")) here.hash = figure.root.id;
  return here.href;
}

/** @param {Figure} figure @param {string} title @param {...(Node | string)} content */
export function openDialog(figure, title, ...content) {
  const dialog = element("dialog", { "aria-label": title }, element("h2", {}, title), ...content);
  dialog.append(element("div", { class: "tools" }, button("Close", () => dialog.close())));
  dialog.addEventListener("close", () => dialog.remove());
  figure.root.appendChild(dialog).showModal();
  return dialog;
}

/** Shows a text, selected, with a button that copies it. @param {Figure} figure @param {string} title @param {string} text */
function offer(figure, title, text) {
  const box = element("textarea", { readonly: true, rows: 4, "aria-label": title }, text);
  const copy = button("Copy", async () => {
    box.select();
    copy.textContent = await copied(text) ? "Copied" : "Press Ctrl+C or ⌘C";
  });
  openDialog(figure, title, box).querySelector(".tools")?.prepend(copy);
  box.select();
}

/** A page over plain HTTP, or in a frame, may not use the clipboard. @param {string} text */
const copied = (text) =>
  Promise.resolve().then(() => navigator.clipboard.writeText(text)).then(() => true, () => false);

/** @param {Figure} figure */
function embed(figure) {
  const { title } = figure.spec;
  const frame = element("iframe", {
    src: linkTo(figure),
    title,
    width: 960,
    height: 600,
    allow: "fullscreen",
  });
  frame.style.cssText = "border: 0; max-width: 100%";
  offer(figure, "Embed this figure", frame.outerHTML);
}

/** @param {Figure} figure */
function chooseDownload(figure) {
  const status = element("p", { role: "status" });
  /** @param {() => Promise<void>} save */
  const attempt = async (save) => {
    status.textContent = "Preparing the file…";
    await save().then(() => dialog.close(), (error) => status.textContent = error.message);
  };
  const choices = FORMATS.map((format) => {
    const choice = button(format[1], () => attempt(() => download(figure, format, queryOf(figure))));
    choice.prepend(element("b", {}, format[0].toUpperCase()), " ");
    return choice;
  });
  const notices = async () => saveFile(await (await loadFile(config.files.notices)).blob(), "NOTICES.txt");
  const dialog = openDialog(figure, "Download", element("div", { class: "formats" }, ...choices), status);
  dialog.querySelector(".tools")?.prepend(button("License notices", () => attempt(notices)));
}

/** @param {Figure} figure */
function benchButton(figure) {
  const open = button("Open on the bench", async () => {
    const { query, refusal } = await figure.ask({ op: "bench", values: figure.good.values });
    if (query === undefined) figure.footer.say(refusal ?? "");
    else location.assign(pageAddress("bench", query) ?? "");
  });
  open.hidden = true;
  figure.addEventListener(
    "frame",
    () => open.hidden = !figure.good.frame?.scene || !pageAddress("bench", ""),
  );
  return open;
}

/** The buttons that take a figure elsewhere. @param {Figure} figure */
export function sharingButtons(figure) {
  const copy = button("Copy link", async () => {
    if (!await copied(linkTo(figure))) return offer(figure, "Link to this figure", linkTo(figure));
    copy.textContent = "Copied";
    setTimeout(() => copy.textContent = "Copy link", 1500);
  });
  const full = button("Full screen", () => {
    if (document.fullscreenElement) document.exitFullscreen();
    else if (document.fullscreenEnabled) figure.root.requestFullscreen();
    else figure.footer.say('Full screen is not allowed here. An iframe needs allow="fullscreen".');
  });
  return [
    benchButton(figure),
    copy,
    button("Embed", () => embed(figure)),
    button("Download", () => chooseDownload(figure)),
    full,
  ];
}
