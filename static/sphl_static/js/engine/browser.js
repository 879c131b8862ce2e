// The page's side of the browser engine. The other side is worker.js.

/** @typedef {{ask(request: string): Promise<Uint8Array>}} BrowserEngine */

/**
 * Start sphl_core in a worker. Rejects if it cannot start. Requests are answered in order; if the worker
 * dies, those that wait and all later ones are rejected.
 * @param {Record<string, string>} manifest the name of each engine file, by role
 * @param {(name: string) => Promise<ArrayBuffer>} load gives a file's gzipped bytes, which are moved to the
 *   worker and cannot be used again
 * @returns {Promise<BrowserEngine>}
 */
export async function startBrowserEngine(manifest, load) {
  const { worker: script, ...files } = manifest;
  const worker = await spawn(await load(script));
  const started = Promise.withResolvers();
  /** @type {PromiseWithResolvers<Uint8Array>[]} */
  const waiting = [];
  /** @type {Error | undefined} */
  let death;

  /** @param {unknown} reason */
  function stop(reason) {
    death ??= new Error(`The browser engine stopped: ${reason}`);
    worker.terminate();
    for (const { reject } of [started, ...waiting.splice(0)]) reject(death);
  }

  worker.onerror = (event) => {
    event.preventDefault();
    stop(event.message ?? "its worker could not run");
  };
  worker.onmessageerror = () => stop("a reply could not be read");
  worker.onmessage = ({ data }) => {
    if ("frame" in data) waiting.shift()?.resolve(data.frame);
    else if ("failed" in data) waiting.shift()?.reject(new Error(data.failed));
    else if ("died" in data) stop(data.died);
    else started.resolve(undefined);
  };

  worker.postMessage({ roles: Object.keys(files) });
  Promise.all(
    Object.entries(files).map(async ([role, name]) => {
      const gzipped = await load(name);
      worker.postMessage({ role, gzipped }, [gzipped]);
    }),
  ).catch(stop);
  await started.promise;

  return {
    ask(request) {
      if (death) return Promise.reject(death);
      /** @type {PromiseWithResolvers<Uint8Array>} */
      const reply = Promise.withResolvers();
      worker.postMessage({ request });
      waiting.push(reply);
      return reply.promise;
    },
  };
}

/** A data: URL, because a page opened from a file may not start a module worker from a blob. */
async function spawn(/** @type {ArrayBuffer} */ gzipped) {
  const stream = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  const source = encodeURIComponent(await new Response(stream).text());
  return new Worker(`data:text/javascript;charset=utf-8,${source}`, { type: "module", name: "sphl engine" });
}
