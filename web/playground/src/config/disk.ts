import type { ConfigFile } from "./config";

const maxFileBytes = 8 << 20;

export async function readFile(file: File): Promise<ConfigFile> {
  if (file.size > maxFileBytes) throw new Error(`${file.name} is over the limit of 8 MiB a file.`);
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} cannot be read. If it is a folder, open the files in it.`);
  });
  const notUtf8 = new Error(`${file.name} is not UTF-8 text. Save it as UTF-8 and open it again.`);
  // UTF-16 without a byte-order mark can pass for UTF-8, but for its zero bytes.
  if (new Uint8Array(bytes, 0, Math.min(2, bytes.byteLength)).includes(0)) throw notUtf8;
  try {
    return {
      name: file.name,
      text: new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes),
    };
  } catch {
    throw notUtf8;
  }
}

export function download({ name, text }: ConfigFile): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}
