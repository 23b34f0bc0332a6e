import { type Listing, maxEntries, tooManyEntries, unreadFolders } from "./listing";

/** A folder has no file, and its path ends in "/". */
type Given = { path: string; file?: File };

function listingOf(given: Given[], complete: boolean): Listing {
  const read = async (paths: Set<string>) => {
    const contents = new Map<string, Uint8Array>();
    for (const { path, file } of given) {
      if (!file || !paths.has(path)) continue;
      // A file that cannot be read is named among those that were left out.
      const bytes = await file.arrayBuffer().catch(() => undefined);
      if (bytes) contents.set(path, new Uint8Array(bytes));
    }
    return contents;
  };
  return {
    items: given.map(({ path, file }) => ({ path, size: file?.size ?? 0 })),
    complete,
    read,
  };
}

/** Shows the browser's file dialog. `onPick` is not called if it is cancelled. */
export function pick(what: "files" | "folder", onPick: (listing: Listing) => unknown): void {
  const input = document.createElement("input");
  input.type = "file";
  input.multiple = true;
  input.webkitdirectory = what === "folder";
  input.onchange = () => {
    const files = [...(input.files ?? [])];
    const given = files.map((file) => ({ path: file.webkitRelativePath || file.name, file }));
    onPick(listingOf(given, what === "folder"));
  };
  input.click();
}

/** Lists the dropped files, and all that dropped folders hold. Call it during the drop event. */
export async function listDropped({ items }: DataTransfer): Promise<Listing> {
  const given: Given[] = [];
  const entries: FileSystemEntry[] = [];
  for (const item of items) {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    if (entry?.isDirectory) entries.push(entry);
    else if (file) given.push({ path: file.name, file });
  }
  // Beside several things that are dropped together, there may be more that were not.
  const isOneFolder = given.length === 0 && entries.length === 1;
  // The list grows as folders are read.
  for (const entry of entries) {
    const path = entry.fullPath.slice("/".length);
    if (entry.isFile) {
      given.push({ path, file: await fileOf(entry as FileSystemFileEntry) });
      continue;
    }
    given.push({ path: `${path}/` });
    if (!unreadFolders.includes(entry.name))
      await readFolder(entry as FileSystemDirectoryEntry, entries);
  }
  return listingOf(given, isOneFolder);
}

function fileOf(entry: FileSystemFileEntry): Promise<File | undefined> {
  return new Promise((resolve) => entry.file(resolve, () => resolve(undefined)));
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
    if (into.length > maxEntries) throw new Error(tooManyEntries);
  }
}

export function download(name: string, content: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}
