// Making the static site ready for offline use, and moving to a new build of it.
import { $, button, config } from "./dom.js";
import { downloadOf, keptPart } from "./parts.js";
import { whenSaved } from "./store.js";

const workers = config.runtime ? navigator.serviceWorker : undefined;

/** Has offline.js keep the page and the engine, and resolves to whether it could. */
export async function install() {
  const registration = await workers?.register("offline.js").catch(() => workers.getRegistration());
  const worker = registration?.active ?? registration?.waiting ?? registration?.installing;
  while (worker && !["activated", "redundant"].includes(worker.state))
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  return worker?.state === "activated";
}

const sizeOf = (parts) => parts.reduce((sum, part) => sum + part.size, 0);
const say = (...content) => $("offline").replaceChildren(...content);

async function lacking() {
  const parts = [];
  for (const part of config.ahead) if (!(await keptPart(part))) parts.push(part);
  return parts;
}

let hasBegun = false;
let lastTry = Promise.resolve();

/** Fetches what offline use needs, if it `mayFetch`. What is still lacking is offered by a button. */
export function getReady(mayFetch) {
  const next = () => tryGettingReady(mayFetch);
  if (workers) lastTry = lastTry.then(next, next);
}

async function tryGettingReady(mayFetch) {
  let parts = await lacking();
  if (mayFetch && parts.length) {
    say(`Fetching ${Math.ceil(sizeOf(parts) / 1e6)} MB for offline use…`);
    try {
      for (const part of parts) await downloadOf(part).content;
    } catch {
      // A job that needs the part tries again, and says why if it fails.
    }
    parts = await lacking();
  }
  const isReady = (await install()) && !parts.length;
  if (isReady) return say("Ready for offline use.");
  const size = parts.length ? ` (${Math.ceil(sizeOf(parts) / 1e6)} MB)` : "";
  say(button(`Get ready for offline use${size}`, () => getReady(true)));
}

/** Starts getting ready in the background. Only the first call does anything. */
export function prefetch() {
  if (hasBegun) return;
  hasBegun = true;
  const begin = () => getReady(!navigator.connection?.saveData);
  addEventListener("online", begin);
  begin();
}

const QUIET_MILLISECONDS = 3000;
let lastTouched = -Infinity;
let isStuck = false; // This build needs a file that the host no longer has.

/** Resolves to whether the config.json at an address is that of another build. */
async function isOtherBuild(address) {
  const options = { cache: "no-store", signal: AbortSignal.timeout(QUIET_MILLISECONDS) };
  try {
    return (await (await fetch(address, options)).json()).build !== config.build;
  } catch {
    return false;
  }
}

/** Resolves to whether the host has a new build. If it has, the page is about to move to it. */
export async function isSuperseded() {
  isStuck = Boolean(config.runtime) && (await isOtherBuild("config.json?latest"));
  if (isStuck) workers?.getRegistration().then((found) => found?.update().catch(() => {}));
  return isStuck;
}

/** Reloads the page once its work is stored. */
export async function move() {
  await whenSaved();
  location.reload();
}

/** Moves to each new build that offline.js installs, at a moment when that interrupts nothing. */
export function followBuilds(isBusy) {
  for (const name of ["input", "keydown", "pointerdown"]) {
    const touched = () => {
      lastTouched = performance.now();
    };
    addEventListener(name, touched, true);
  }
  const isInUse = () =>
    isBusy() ||
    performance.now() - lastTouched < QUIET_MILLISECONDS ||
    document.querySelector("dialog[open], .printer");
  workers?.addEventListener("controllerchange", async () => {
    if (!(await isOtherBuild("config.json"))) return;
    while (!isStuck && isInUse()) await new Promise((resolve) => setTimeout(resolve, 250));
    move();
  });
}
