/** @import {Figure} from "sphl/figure/figure.js" */
/** @import {Values} from "sphl/types.js" */

/**
 * Keeps a figure's values and Python's the same. Each side takes only what the other has changed, so a late
 * message never undoes a newer setting.
 * @param {Figure} figure @param {any} model
 */
export function shareValues(figure, model) {
  /** What both sides hold, as far as this one knows. @type {Values} */
  const agreed = { ...figure.values };
  /** The number of the last message, until Python has answered it. */
  let awaited = 0;

  /** @param {Values} values @returns {Values | undefined} those that are new */
  const agree = (values) => {
    const changed = Object.entries(values).filter(([name, value]) =>
      JSON.stringify(value) !== JSON.stringify(agreed[name])
    );
    for (const [name, value] of changed) agreed[name] = value;
    return changed.length ? Object.fromEntries(changed) : undefined;
  };
  /** @param {Values} values */
  const take = (values) => {
    const changed = agree(values);
    if (changed) figure.set(changed);
  };

  figure.addEventListener("settle", () => {
    const changed = agree(figure.values);
    // Two views of one component hear each other's answers, so the number is random.
    if (changed) model.send_msg({ turn: awaited = 1 + Math.random(), changed });
  });
  model.on("msg:custom", (/** @type {{turn?: number, values: Values}} */ { turn, values }) => {
    if (turn !== awaited) return;
    awaited = 0;
    take(values);
  });
  model.on("values", () => awaited || take(model.values));
}
