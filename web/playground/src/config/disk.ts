import { isTomlName } from "./config";

const maxFileBytes = 8 << 20;
const maxEntries = 10_000;
/** Large folders that hold no config. */
const skippedFolders = [".git", "node_modules"];

/** A file that the user handed over, with its path below what was dropped or picked. */
export interface Given {
  path: string;
  size: number;
  read(): Promise<Uint8Array>;
}

export function givenFile(file: File, path = file.webkitRelativePath || file.name): Given {
  return { path, size: file.size, read: async () => new Uint8Array(await file.arrayBuffer()) };
}

export function isInSkippedFolder(path: string): boolean {
  return path.split("/").some((name) => skippedFolders.includes(name));
}

/** Shows the browser's file dialog. `onPick` is not called if it is cancelled. */
export function pick(what: "files" | "folder", onPick: (given: Given[]) => unknown): void {
  const input = document.createElement("input");
  input.type = "file";
  input.multiple = true;
  input.webkitdirectory = what === "folder";
  input.onchange = () => onPick([...(input.files ?? [])].map((file) => givenFile(file)));
  input.click();
}

/** Lists the dropped files, and the TOML files in dropped folders. Call it during the drop event. */
export async function listDropped({ items }: DataTransfer): Promise<Given[]> {
  const given: Given[] = [];
  const entries: FileSystemEntry[] = [];
  for (const item of items) {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    if (entry?.isDirectory) entries.push(entry);
    else if (file) given.push(givenFile(file));
  }
  // The list grows as folders are read.
  for (const entry of entries) {
    if (entry.isDirectory && !skippedFolders.includes(entry.name)) {
      await readFolder(entry as FileSystemDirectoryEntry, entries);
    } else if (entry.isFile && isTomlName(entry.name)) {
      const file = await new Promise<File>((resolve, reject) =>
        (entry as FileSystemFileEntry).file(resolve, reject),
      );
      given.push(givenFile(file, entry.fullPath.slice("/".length)));
    }
  }
  return given;
}

async function readFolder(folder: FileSystemDirectoryEntry, into: FileSystemEntry[]) {
  const reader = folder.createReader();
  // Each call gives only some of the entries.
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (some.length === 0) return;
    into.push(...some);
    if (into.length > maxEntries)
      throw new Error("This folder has over 10,000 entries. Drop the one that holds the config.");
  }
}

export async function readText({ path, size, read }: Given): Promise<string> {
  if (size > maxFileBytes) throw new Error(`${path} is over the limit of 8 MiB a file.`);
  const bytes = await read().catch(() => {
    throw new Error(`${path} cannot be read.`);
  });
  const notUtf8 = new Error(`${path} is not UTF-8 text. Save it as UTF-8 and open it again.`);
  // UTF-16 without a byte-order mark can pass for UTF-8, but for its zero bytes.
  if (bytes.subarray(0, 2).includes(0)) throw notUtf8;
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw notUtf8;
  }
}

export function download(name: string, content: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}
