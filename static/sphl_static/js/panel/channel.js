/**
 * Requests and replies over the messages of a Panel component.
 * @param {any} model
 * @returns {import("sphl/types.js").Engine & {fail: (error: Error) => void}}
 */
export function openChannel(model) {
  /** @type {Map<number, {resolve: (reply: Uint8Array) => void, reject: (error: Error) => void}>} */
  const waiting = new Map();
  // Two views of one component hear each other's replies, so their numbers must not meet.
  let count = Math.floor(Math.random() * 2 ** 40);
  model.on("msg:custom", (/** @type {{id: number, reply: ArrayBuffer}} */ { id, reply }) => {
    waiting.get(id)?.resolve(new Uint8Array(reply));
    waiting.delete(id);
  });
  return {
    ask: (request) =>
      new Promise((resolve, reject) => {
        waiting.set(++count, { resolve, reject });
        model.send_msg({ id: count, request });
      }),
    fail(error) {
      for (const { reject } of waiting.values()) reject(error);
      waiting.clear();
    },
  };
}
