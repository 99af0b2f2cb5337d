// Links that reopen a puzzle for editing. Each carries it all, deflated, after the #, where no
// server sees it. `#work=` has the words and settings too; `#puzzle=` has only a document.
import { base64Of, bytesOf } from "./dom.js";

const LINK = /^#(work|puzzle)=(.*)/s;
const MOST_BYTES = 20_000_000;

export async function linkTo(what, value) {
  const text = new Blob([JSON.stringify(value)]).stream();
  const packed = await new Response(text.pipeThrough(new CompressionStream("deflate"))).blob();
  const safe = (await base64Of(packed))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
  return new URL(`#${what}=${safe}`, location.href).href;
}

export const hasLink = () => LINK.test(location.hash);

/** `{ work }` or `{ puzzle }`. */
export async function linked() {
  const [, what, text] = LINK.exec(location.hash);
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new RangeError("too large");
      controller.enqueue(chunk);
    },
  });
  try {
    const packed = bytesOf(text.replaceAll("-", "+").replaceAll("_", "/"));
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
    return { [what]: await new Response(stream.pipeThrough(limit)).json() };
  } catch {
    throw new Error("This link is cut short or damaged. Ask for the whole link again.");
  }
}
