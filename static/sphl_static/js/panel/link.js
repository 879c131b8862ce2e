/** The Panel component of a served page. It shows nothing, and hands its model to the page's figures.
 * @param {{model: unknown}} component */
export function render({ model }) {
  dispatchEvent(new CustomEvent("sphl-link", { detail: model }));
}
