const PREFIX = "sphl-lab:";

/**
 * The lab's link to its page: it tells Python the link, the theme and the kept readings, and keeps new ones.
 * @param {{model: any}} component
 */
export function render({ model }) {
  const { dataset } = document.documentElement;
  /** Tables, for this visit, that the browser has no room for or may not store. @type {Map<string, string>} */
  const unstored = new Map();
  const tellKept = () => {
    let text = "";
    try {
      text = localStorage.getItem(PREFIX + model.key) ?? "";
    } catch { /* a sandboxed frame has no storage */ }
    if (model.key) model.send_msg({ key: model.key, text: unstored.get(model.key) ?? text });
  };
  const writeLink = () => {
    const display = [dataset.theme && `theme=${dataset.theme}`, "projector" in dataset && "projector=on"];
    if (model.query) {
      history.replaceState(null, "", `?${[model.query, ...display].filter(Boolean).join("&")}`);
    }
  };
  const tellTheme = () => {
    model.send_msg({ theme: dataset.theme ?? "dark" });
    writeLink();
  };

  model.on("key", tellKept);
  model.on("query", writeLink);
  model.on("msg:custom", (/** @type {{key: string, text: string}} */ { key, text }) => {
    try {
      localStorage.setItem(PREFIX + key, text);
      unstored.delete(key);
    } catch {
      unstored.set(key, text);
      dispatchEvent(new Event("sphl-unkept"));
    }
  });
  addEventListener("storage", ({ key }) => key === PREFIX + model.key && tellKept());
  addEventListener("sphl-display", tellTheme);
  tellTheme();
  model.send_msg({ open: location.search.slice(1) });
}
