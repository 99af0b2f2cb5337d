// Runs the Python engine under Pyodide, off the page's thread.

let pyodide;
let answer;

async function load(runtime) {
  const engine = fetch("engine.zip").then((response) => response.arrayBuffer());
  const { loadPyodide } = await import(`${runtime}pyodide.mjs`);
  pyodide = await loadPyodide({ indexURL: runtime });
  pyodide.unpackArchive(await engine, "zip");
  answer = pyodide.pyimport("gridproof._maker.service").answer;
}

/** The drawings are large, so they are fetched when the engine first misses them. */
async function answered(route, body) {
  try {
    return answer(route, body);
  } catch (error) {
    if (error.type !== "FileNotFoundError") throw error;
    pyodide.unpackArchive(await (await fetch("pictures.zip")).arrayBuffer(), "zip");
    return answer(route, body);
  }
}

self.onmessage = async ({ data }) => {
  try {
    if (data.runtime) {
      await load(data.runtime);
      self.postMessage({});
      return;
    }
    const result = await answered(data.route, data.body);
    const [status, text] = result.toJs();
    result.destroy();
    self.postMessage({ status, text });
  } catch (error) {
    self.postMessage({ failure: String(error).trim().split("\n").pop() });
  }
};
