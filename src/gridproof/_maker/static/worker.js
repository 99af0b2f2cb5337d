// Runs the Python engine under Pyodide, off the page's thread.

const ENGINE_BYTES = 13_000_000; // roughly, with Python itself
let pyodide;
let parts;
let sizes;
let meter = {};

const nameOf = (address) =>
  String(address.url ?? address)
    .split("/")
    .pop()
    .replace(/^\w{8}-/, "");
const report = (name) =>
  self.postMessage({ failure: `The file ${name} could not be loaded. Check your connection.` });

// Pyodide waits for ever on a file that is missing, so every download is watched here.
const plainFetch = self.fetch;
self.fetch = async (address, options) => {
  const response = await plainFetch(address, options).catch(() => null);
  try {
    if (!response.ok) throw new Error();
    const [reader, chunks] = [response.body.getReader(), []];
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      chunks.push(next.value);
      const before = Math.floor((50 * meter.got) / meter.total);
      meter.got += next.value.length;
      const share = Math.min(0.99, meter.got / meter.total);
      if (Math.floor(50 * share) > before) self.postMessage({ loading: meter.doing, share });
    }
    const type = nameOf(address).endsWith(".wasm")
      ? "application/wasm"
      : "application/octet-stream";
    return new Response(new Blob(chunks), { headers: { "Content-Type": type } });
  } catch {
    report(nameOf(address));
    return new Promise(() => {}); // The page ends this worker.
  }
};

function measure(doing, total) {
  meter = { doing, total, got: 0 };
  self.postMessage({ loading: doing, share: 0 });
}

async function load(runtime) {
  measure("Loading the puzzle engine", ENGINE_BYTES);
  const [engine, index] = [fetch("engine.zip"), fetch("parts.json")];
  const { loadPyodide } = await import(`${runtime}pyodide.mjs`);
  pyodide = await loadPyodide({ indexURL: runtime });
  pyodide.unpackArchive(await (await engine).arrayBuffer(), "zip");
  const text = await (await index).text();
  sizes = JSON.parse(text).sizes;
  parts = pyodide.pyimport("gridproof._maker.in_browser").Parts(text);
}

/** A status of 0 asks for a download first. */
async function answered(route, body) {
  for (;;) {
    const result = parts.answer(route, body);
    const [status, text] = result.toJs();
    result.destroy();
    if (status) return { status, text };
    const megabytes = (sizes[text] / 1e6).toFixed(1);
    measure(
      `Fetching ${nameOf(text).replace(".zip", "")}, ${megabytes} MB, this once`,
      sizes[text],
    );
    const archive = await (await fetch(text)).arrayBuffer();
    // Kept from here, since offline.js may not be running yet.
    const shelf = await self.caches?.open(`${new URL(".", location.href)} parts`).catch(() => null);
    await shelf?.put(text, new Response(archive)).catch(() => {});
    parts.arriving(text);
    pyodide.unpackArchive(archive, "zip");
    pyodide.pyimport("importlib").invalidate_caches();
    self.postMessage({ loading: "Working", share: 1 });
  }
}

self.onmessage = async ({ data }) => {
  try {
    self.postMessage(
      data.runtime ? ((await load(data.runtime)) ?? {}) : await answered(data.route, data.body),
    );
  } catch (error) {
    const cause = String(error.message ?? "no reason was given")
      .trim()
      .split("\n")
      .pop();
    self.postMessage({
      failure: `The puzzle engine could not ${data.runtime ? "be loaded" : "go on"}: ${cause}`,
    });
  }
};
