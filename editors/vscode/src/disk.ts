import { FileSystemError, FileType, type Uri, workspace } from "vscode";
import type { SuppliedFile } from "./protocol";

/** What is at a path. */
export type Entry = Omit<SuppliedFile, "uri"> | "directory" | "absent";

/** A config may name a program or an archive, of which only the presence is checked. */
const maxBytes = 16 * 2 ** 20;
const decoder = new TextDecoder("utf-8", { ignoreBOM: true, fatal: true });

export async function readEntry(uri: Uri): Promise<Entry> {
  try {
    const { type, size } = await workspace.fs.stat(uri);
    if (type & FileType.Directory) return "directory";
    return size > maxBytes ? {} : contentOf(await workspace.fs.readFile(uri));
  } catch (error) {
    return isNotFound(error) ? "absent" : {};
  }
}

function contentOf(bytes: Uint8Array): Entry {
  try {
    return { text: decoder.decode(bytes) };
  } catch {
    const characters = Array.from(bytes, (byte) => String.fromCharCode(byte));
    return { base64: btoa(characters.join("")) };
  }
}

export async function isAbsent(uri: Uri): Promise<boolean> {
  return workspace.fs.stat(uri).then(() => false, isNotFound);
}

export async function isDirectory(uri: Uri): Promise<boolean> {
  return workspace.fs.stat(uri).then(
    ({ type }) => (type & FileType.Directory) !== 0,
    () => false,
  );
}

function isNotFound(error: unknown): boolean {
  return error instanceof FileSystemError && error.code === "FileNotFound";
}
