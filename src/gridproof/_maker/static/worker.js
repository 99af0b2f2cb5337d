// Runs the Python engine under Pyodide, off the page's thread.

const ENGINE_BYTES = 13_000_000; // roughly, with Python itself
let pyodide;
let parts;
let downloads;
let runtime;
let got = 0;
const unpacked = new Set();

const nameOf = (address) =>
  String(address.url ?? address)
    .split("/")
    .pop();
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
      const before = Math.floor((50 * got) / ENGINE_BYTES);
      got += next.value.length;
      const share = Math.min(0.99, got / ENGINE_BYTES);
      if (Math.floor(50 * share) > before) self.postMessage({ share });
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

async function load(address) {
  runtime = address;
  const [engine, index] = [fetch("engine.zip"), fetch("parts.json")];
  const { loadPyodide } = await import(`${runtime}pyodide.mjs`);
  pyodide = await loadPyodide({ indexURL: runtime });
  pyodide.unpackArchive(await (await engine).arrayBuffer(), "zip");
  const text = await (await index).text();
  downloads = JSON.parse(text).downloads;
  parts = pyodide.pyimport("gridproof._maker.in_browser").Parts(text);
  return {};
}

/** Describes one of the site's own parts, or else a package in Pyodide's lock file. */
function partNamed(name) {
  if (downloads[name]) return downloads[name];
  const { file_name, sha256 } = pyodide.lockfile.packages[name];
  return { name, address: runtime + file_name, sha256 };
}

/** Returns a route's reply, or the part that it `needs`. The page asks again, and `brings` that. */
async function answered({ route, body, brings }) {
  if (brings && !unpacked.has(brings.name)) {
    unpacked.add(brings.name);
    parts.arriving(brings.name);
    pyodide.unpackArchive(await brings.content.arrayBuffer(), "zip");
    pyodide.pyimport("importlib").invalidate_caches();
  }
  const result = parts.answer(route, body);
  const [status, text] = result.toJs();
  result.destroy();
  return status ? { status, text } : { needs: partNamed(text) };
}

self.onmessage = async ({ data }) => {
  try {
    self.postMessage(await (data.runtime ? load(data.runtime) : answered(data)));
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
