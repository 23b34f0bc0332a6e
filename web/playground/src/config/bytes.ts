export function toBase64(bytes: Uint8Array): string {
  // A call takes only so many arguments.
  const step = 8192;
  let binary = "";
  for (let at = 0; at < bytes.length; at += step)
    binary += String.fromCharCode(...bytes.subarray(at, at + step));
  return btoa(binary);
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  return new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
}

/** The text, with its byte-order mark, or nothing if the bytes are not UTF-8. */
export function toText(bytes: Uint8Array): string | undefined {
  // UTF-16 without a byte-order mark can pass for UTF-8, but for its zero bytes.
  if (bytes.subarray(0, 2).includes(0)) return undefined;
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
