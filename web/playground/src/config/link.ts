import { asConfig, type Config, formatVersionOf, formatVersions } from "./config";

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
  return `v${formatVersionOf(config)}.${payload}`;
}

export async function decodeLink(fragment: string): Promise<Config> {
  const prefix = formatVersions
    .map((version) => `v${version}.`)
    .find((known) => fragment.startsWith(known));
  if (!prefix) {
    throw new LinkError("This link was made by a newer playground, and cannot be opened here.");
  }
  try {
    const config = asConfig(JSON.parse(await unpack(fragment.slice(prefix.length))));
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
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64Url(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (char) =>
    char.charCodeAt(0),
  );
}
