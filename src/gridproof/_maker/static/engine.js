// Two ways to reach the same Python engine, and running one job at a time on it.
import { $, config } from "./dom.js";
import { clearProblem, showFailure, showProblem, showProgress, showStatus } from "./messages.js";

/** The engine said no, and why. */
export class Refusal extends Error {
  constructor({ error, ...details }) {
    super(error);
    Object.assign(this, details);
  }
}

/** The engine could not be reached, so trying again may help. */
class Failure extends Error {}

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
let isFetching = false;

function tell(message) {
  return new Promise((resolve, reject) => {
    const fail = (cause) => {
      worker.terminate();
      worker = null;
      reject(new Failure(cause));
    };
    worker.onerror = () => fail("The file worker.js could not be loaded.");
    worker.onmessage = ({ data }) => {
      isFetching = Boolean(data.loading) && data.share !== 1;
      if (data.loading) showStatus(`${data.loading}…`, "busy");
      showProgress(isFetching ? data.share : undefined);
      if (data.failure) fail(data.failure);
      else if (!data.loading) resolve(data);
    };
    worker.postMessage(message);
  });
}

async function loaded() {
  if (worker) return;
  worker = new Worker("worker.js", { type: "module" });
  await tell({ runtime: new URL(config.runtime, location.href).href });
  navigator.serviceWorker?.register("offline.js").catch(() => {});
}

async function askWorker(route, request, signal) {
  signal.throwIfAborted();
  await loaded();
  signal.throwIfAborted();
  const answer = tell({ route, body: JSON.stringify(request) });
  const overdue = new Promise((resolve) => {
    const wait = () => setTimeout(() => (isFetching ? wait() : resolve()), GRACE_MILLISECONDS);
    signal.addEventListener("abort", wait);
  });
  const result = await Promise.race([answer, overdue]);
  if (!result) {
    worker.terminate();
    worker = null;
  }
  signal.throwIfAborted();
  return settled(result.status, result.text);
}

function inTurn(task) {
  const turn = queue.then(task);
  queue = turn.catch(() => {});
  return turn;
}

const ask = config.runtime ? (...call) => inTurn(() => askWorker(...call)) : askServer;
const jobs = new Map(); // the latest in each lane

export function cancel(lane) {
  for (const [name, job] of jobs) if (!lane || name === lane) job.abort();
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
    if (error instanceof Failure) {
      showStatus(error.message, "problem");
      showFailure(error.message, () => run(lane, doing, task));
    } else showProblem(error);
  } finally {
    if (jobs.get(lane) === job) jobs.delete(lane);
    $("cancel").hidden = jobs.size === 0;
    if (!jobs.size) showProgress();
  }
}

/** Starts the engine before it is needed. */
export async function warmUp() {
  if (!config.runtime) return;
  try {
    await inTurn(loaded);
    if (!jobs.size && $("status").className === "busy") showStatus("");
  } catch (error) {
    showStatus("");
    showFailure(error.message, warmUp);
  }
}
