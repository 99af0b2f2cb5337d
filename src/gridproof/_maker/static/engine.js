// Two ways to reach the same Python engine, and running one job at a time on it.
import { $, config } from "./dom.js";
import { followBuilds, getReady, install, isSuperseded, move } from "./installing.js";
import { clearProblem, showFailure, showProblem, showProgress, showStatus } from "./messages.js";
import { downloadOf, Failure, stopDownloads } from "./parts.js";

export { prefetch } from "./installing.js";

/** The engine said no, and why. */
export class Refusal extends Error {
  constructor({ error, ...details }) {
    super(error);
    Object.assign(this, details);
  }
}

function settled(status, text) {
  if (status !== 200) throw new Refusal(JSON.parse(text));
  return JSON.parse(text);
}

async function askServer(route, request, signal) {
  const options = { method: "POST", body: JSON.stringify(request), signal };
  // A refused list is an everyday answer here, which the console need not call an error.
  const response = await fetch(`api/${route}?status=inline`, options).catch(() => {
    throw new Failure("Gridproof is not running on this computer. Start it again.");
  });
  const status = Number(response.headers.get("Gridproof-Status") ?? response.status);
  return settled(status, await response.text());
}

// Python cannot be interrupted, and a new worker takes seconds to start. So an abandoned job
// gets this long to end by itself.
const GRACE_MILLISECONDS = 2500;
let worker = null;
let queue = Promise.resolve();
let stopLoading = null; // a function, while the engine loads

function endWorker() {
  worker.terminate();
  worker = null;
}

const LOADING = "Loading the puzzle engine…";

function tell(message) {
  return new Promise((resolve, reject) => {
    const fail = (cause) => {
      endWorker();
      reject(new Failure(cause));
    };
    if (message.runtime) stopLoading = fail;
    worker.onerror = () => fail("The file worker.js could not be loaded.");
    worker.onmessage = ({ data }) => {
      showProgress(data.share);
      if (data.share) showStatus(LOADING, "busy");
      else if (data.failure) fail(data.failure);
      else resolve(data);
    };
    worker.postMessage(message);
  });
}

async function loaded() {
  if (worker) return;
  worker = new Worker("worker.js", { type: "module" });
  await tell({ runtime: new URL(config.runtime, location.href).href }).finally(() => {
    stopLoading = null;
  });
  install();
}

/** Resolves some time after a signal has been aborted. */
const after = (signal, milliseconds) =>
  new Promise((resolve) => {
    signal.addEventListener("abort", () => setTimeout(resolve, milliseconds));
  });

async function answerTo(message, signal) {
  signal.throwIfAborted();
  await loaded();
  signal.throwIfAborted();
  const answer = await Promise.race([tell(message), after(signal, GRACE_MILLISECONDS)]);
  if (!answer) endWorker();
  signal.throwIfAborted();
  return answer;
}

function inTurn(task) {
  const turn = queue.then(task);
  queue = turn.catch(() => {});
  return turn;
}

/** Waits for a part, and shows how it is coming. Other jobs have the engine meanwhile. */
async function contentOf(part, signal) {
  const download = downloadOf(part);
  const size = part.size > 1e6 ? `, ${Math.round(part.size / 1e6)} MB` : "";
  const doing = `Fetching ${part.name.replace(".zip", "")}${size}, this once…`;
  const meter = setInterval(() => {
    if (download.share === undefined || signal.aborted) return;
    if ($("status").textContent !== doing) showStatus(doing, "busy");
    showProgress(download.share);
  }, 200);
  const content = await Promise.race([download.content, after(signal, 0)]).finally(() =>
    clearInterval(meter),
  );
  signal.throwIfAborted();
  if (download.share !== undefined) showStatus("Working…", "busy");
  showProgress();
  return content;
}

async function askWorker(route, request, signal) {
  const message = { route, body: JSON.stringify(request) };
  for (;;) {
    const { status, text, needs } = await inTurn(() => answerTo(message, signal));
    if (!needs) return settled(status, text);
    message.brings = { name: needs.name, content: await contentOf(needs, signal) };
  }
}

const ask = config.runtime ? askWorker : askServer;
const jobs = new Map(); // the latest in each lane

/** Ends the job in one lane or, with no lane, every job and every download. */
export function cancel(lane) {
  for (const [name, job] of jobs) if (!lane || name === lane) job.abort();
  if (lane) return;
  stopLoading?.("Cancelled.");
  stopDownloads();
}

async function showUnreached({ message }, retry) {
  const isOld = await isSuperseded();
  const said = isOld ? "Moving to a new version of this page. Then try that again." : message;
  showStatus(said, "problem");
  showFailure(said, isOld ? move : retry);
}

/**
 * Runs a task in place of any other in its lane, and shows why if it fails. The preview has a lane
 * of its own, so that typing does not stop a download.
 */
export async function run(lane, doing, task) {
  cancel(lane);
  const job = new AbortController();
  jobs.set(lane, job);
  $("cancel").hidden = false;
  clearProblem();
  showStatus(doing, "busy");
  try {
    await task(async (route, request) => {
      const reply = await ask(route, request, job.signal);
      job.signal.throwIfAborted();
      $("failure").hidden ||= $("failure").classList.contains("retries");
      return reply;
    });
  } catch (error) {
    if (job.signal.aborted) return;
    if (error instanceof Failure) await showUnreached(error, () => run(lane, doing, task));
    else showProblem(error);
  } finally {
    if (jobs.get(lane) === job) jobs.delete(lane);
    $("cancel").hidden = jobs.size === 0;
    if (!jobs.size) showProgress();
  }
}

/** Starts the engine before it is needed. */
export function warmUp() {
  if (!config.runtime) return;
  followBuilds(() => jobs.size > 0);
  run("engine", LOADING, async () => {
    await inTurn(loaded);
    getReady(false);
    if (jobs.size === 1 && $("status").className === "busy") showStatus("");
  });
}
