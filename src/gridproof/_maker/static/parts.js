// Downloading the parts of the static site that come after its first puzzle, and keeping them.
// A part is { name, address, sha256 }, with a `size` in bytes where that is known.

/** The engine or one of its files could not be reached, so trying again may help. */
export class Failure extends Error {}

const MOST_SILENCE = 60_000; // milliseconds without a byte, after which a download is given up
const downloads = new Map(); // those under way, by address

/** Resolves to the cache of parts, or to nothing where the browser forbids one. */
const shelf = () => self.caches?.open(`${new URL(".", location.href)} parts`).catch(() => null);

/** The browser does the check, since `crypto.subtle` is missing on a host without HTTPS. */
async function isWhole(blob, { sha256 }) {
  const bytes = sha256.match(/../g).map((pair) => Number.parseInt(pair, 16));
  const integrity = `sha256-${btoa(String.fromCharCode(...bytes))}`;
  const address = URL.createObjectURL(blob);
  const checked = await fetch(address, { integrity }).catch(() => null);
  URL.revokeObjectURL(address);
  return Boolean(checked);
}

/** Resolves to a part's content, if the browser has kept the right one. */
export async function keptPart(part) {
  const response = await (await shelf())?.match(part.address);
  const blob = await response?.blob().catch(() => null);
  return blob && (await isWhole(blob, part)) ? blob : null;
}

async function fetched(part, download, cache) {
  const { stopper } = download;
  let timer;
  const heard = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stopper.abort(), MOST_SILENCE);
  };
  try {
    heard();
    const response = await fetch(part.address, { cache, signal: stopper.signal });
    if (!response.ok) throw new Error();
    const size = part.size ?? Number(response.headers.get("Content-Length"));
    const [reader, chunks] = [response.body.getReader(), []];
    let got = 0;
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      heard();
      chunks.push(next.value);
      got += next.value.length;
      download.share = size ? Math.min(1, got / size) : 0;
    }
    return new Blob(chunks);
  } catch {
    throw new Failure(`The file ${part.name} could not be loaded. Check your connection.`);
  } finally {
    clearTimeout(timer);
  }
}

async function obtained(part, download) {
  const kept = await keptPart(part);
  if (kept) return kept;
  download.share = 0;
  // The second try passes by the browser's own cache, which may hold the wrong reply.
  for (const cache of ["default", "reload"]) {
    const blob = await fetched(part, download, cache);
    if (!(await isWhole(blob, part))) continue;
    await (await shelf())?.put(part.address, new Response(blob)).catch(() => {});
    return blob;
  }
  throw new Failure(
    `Something else came in place of the file ${part.name}. A web filter may be blocking it.`,
  );
}

/**
 * Returns a part's download, which all who want it share. Its `content` is the promise of a blob,
 * and its `share` says how much has come, once the network is in use.
 */
export function downloadOf(part) {
  if (!downloads.has(part.address)) {
    const download = { stopper: new AbortController() };
    download.content = obtained(part, download).finally(() => downloads.delete(part.address));
    downloads.set(part.address, download);
  }
  return downloads.get(part.address);
}

export function stopDownloads() {
  for (const { stopper } of downloads.values()) stopper.abort();
}
