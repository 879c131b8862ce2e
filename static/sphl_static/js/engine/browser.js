// The page's side of the browser engine. The other side is worker.js.

/** @typedef {{ask(request: string): Promise<Uint8Array>, stop(): void, readonly stopped: boolean}} BrowserEngine */

/** @param {unknown} error */
const reasonOf = (error) => error instanceof Error ? error.message : String(error);

/**
 * Start sphl_core in a worker. If it cannot start, the error names the file or the step that failed. Requests are
 * answered in order; if the worker dies, those that wait and all later ones are rejected.
 * @param {Record<string, string>} manifest the name of each engine file, by role
 * @param {(name: string) => Promise<ArrayBuffer>} load gives a file's gzipped bytes, which are moved to the
 *   worker and cannot be used again
 * @returns {Promise<BrowserEngine>}
 */
export async function startBrowserEngine(manifest, load) {
  const { worker: script, ...files } = manifest;
  let fate = "could not start";
  /** @param {string} step @param {unknown} error */
  const failure = (step, error) => new Error(`The browser engine ${fate} while ${step}: ${reasonOf(error)}`);

  const worker = await load(script).then(spawn).catch((error) => {
    throw failure(`loading ${script}`, error);
  });
  /** The start waits here first, then each request. @type {{resolve(reply: Uint8Array): void, reject(error: Error): void}[]} */
  const waiting = [];
  /** @type {Error | undefined} */
  let death;

  /** @param {string} step @param {unknown} error */
  function stop(step, error) {
    death ??= failure(step, error);
    worker.terminate();
    for (const { reject } of waiting.splice(0)) reject(death);
  }

  /** @param {object} message @returns {Promise<Uint8Array>} */
  function send(message) {
    if (death) return Promise.reject(death);
    worker.postMessage(message);
    return new Promise((resolve, reject) => waiting.push({ resolve, reject }));
  }

  worker.onerror = (event) => {
    event.preventDefault();
    stop(`running ${script}`, event.message ?? "the browser did not allow a worker");
  };
  worker.onmessageerror = () => stop("replying", "the reply could not be read");
  worker.onmessage = ({ data }) => {
    if ("died" in data) stop(data.step, data.died);
    else if ("failed" in data) waiting.shift()?.reject(new Error(data.failed));
    else waiting.shift()?.resolve(data.frame);
  };

  const started = send({ files });
  for (const [role, name] of Object.entries(files)) {
    load(name)
      .then((gzipped) => worker.postMessage({ role, gzipped }, [gzipped]))
      .catch((error) => stop(`loading ${name}`, error));
  }
  await started;
  fate = "stopped";

  return {
    ask: (request) => send({ request }),
    stop: () => stop("computing", "the page no longer needs it"),
    get stopped() {
      return Boolean(death);
    },
  };
}

/** A data: URL, because a page opened from a file may not start a module worker from a blob. */
async function spawn(/** @type {ArrayBuffer} */ gzipped) {
  const stream = new Response(gzipped).body?.pipeThrough(new DecompressionStream("gzip"));
  const source = encodeURIComponent(await new Response(stream).text());
  return new Worker(`data:text/javascript;charset=utf-8,${source}`, { type: "module", name: "sphl engine" });
}
