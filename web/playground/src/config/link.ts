import { fromBase64, toBase64 } from "./bytes";
import { type Config, formatVersion } from "./config";
import { readers, type Stored } from "./formats";

const maxPayloadLength = 100_000;
const maxUnpackedBytes = 2 << 20;
const limits = "A link holds up to 2 MiB of text, in up to 100,000 characters.";

/** An error whose message is meant for the person who opened or made the link. */
class LinkError extends Error {}

export function isLink(fragment: string): boolean {
  return /^v\d+\./.test(fragment);
}

export async function encodeLink(config: Config): Promise<string> {
  const tooLarge = new LinkError(
    `This config is too large for a link. ${limits} Download the files instead.`,
  );
  const json = new Blob([JSON.stringify(config)]);
  if (json.size > maxUnpackedBytes) throw tooLarge;
  const packed = await new Response(
    json.stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const payload = toBase64Url(new Uint8Array(packed));
  if (payload.length > maxPayloadLength) throw tooLarge;
  return `v${formatVersion}.${payload}`;
}

export async function decodeLink(fragment: string): Promise<Stored> {
  const dot = fragment.indexOf(".");
  const read = readers.get(Number(fragment.slice("v".length, dot)));
  if (!read) {
    throw new LinkError("This link was made by a newer playground, and cannot be opened here.");
  }
  try {
    const config = read(JSON.parse(await unpack(fragment.slice(dot + 1))));
    if (config) return config;
  } catch (error) {
    if (error instanceof LinkError) throw error;
  }
  throw new LinkError("This link is damaged. It may have been cut short when it was copied.");
}

async function unpack(payload: string): Promise<string> {
  const tooLarge = new LinkError(`This link is too large to open. ${limits}`);
  if (payload.length > maxPayloadLength) throw tooLarge;
  let size = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > maxUnpackedBytes) output.error(tooLarge);
      else output.enqueue(chunk);
    },
  });
  const text = inSlices(fromBase64Url(payload))
    .pipeThrough(new DecompressionStream("deflate"))
    .pipeThrough(bounded);
  // Reading the body would replace the stream's own error with a general one.
  return new Response(text)
    .text()
    .catch((error) => Promise.reject(size > maxUnpackedBytes ? tooLarge : error));
}

/** A decompressor inflates a whole chunk at once, so small chunks keep it close to the limit. */
function inSlices(bytes: Uint8Array<ArrayBuffer>): ReadableStream<BufferSource> {
  const sliceSize = 1024;
  return new ReadableStream({
    start(output) {
      for (let at = 0; at < bytes.length; at += sliceSize)
        output.enqueue(bytes.subarray(at, at + sliceSize));
      output.close();
    },
  });
}

function toBase64Url(bytes: Uint8Array): string {
  return toBase64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64Url(text: string): Uint8Array<ArrayBuffer> {
  return fromBase64(text.replaceAll("-", "+").replaceAll("_", "/"));
}
