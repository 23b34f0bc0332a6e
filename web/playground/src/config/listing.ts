// Reads what the user handed over into the entries of a tree.
import { toBase64 } from "./bytes";
import { type Entry, fitting, isFolderEntry } from "./entries";
import { foldersAbove, isTomlName, nameOf } from "./paths";

export const maxEntries = 10_000;
export const tooManyEntries =
  "This has over 10,000 entries. Open the folder that holds the config.";
const maxBytes = 32 << 20;
/** Folders of other programs' data. Only their names are kept. */
export const unreadFolders = [".git", "node_modules", "__MACOSX"];

/** Files and folders, with their paths below what was dropped or picked. */
export interface Listing {
  items: { path: string; size: number }[];
  /** It is all of one folder or archive. */
  complete: boolean;
  read(paths: Set<string>): Promise<Map<string, Uint8Array>>;
}

export async function readEntries({ items, read }: Listing): Promise<Entry[]> {
  const folders = new Set<string>();
  const files: Listing["items"] = [];
  for (const item of items) {
    const above = foldersAbove(item.path);
    const unread = above.findIndex((folder) => unreadFolders.includes(nameOf(folder)));
    for (const folder of unread < 0 ? above : above.slice(0, unread + 1)) folders.add(folder);
    if (unread < 0 && !isFolderEntry(item)) files.push(item);
  }
  if (files.length + folders.size > maxEntries) throw new Error(tooManyEntries);
  const toml = files.filter(({ path }) => isTomlName(path));
  if (toml.reduce((sum, { size }) => sum + size, 0) > maxBytes)
    throw new Error("This is over the limit of 32 MiB of TOML. Open a smaller folder.");

  const contents = await read(fitting(files, maxBytes));
  const fileEntries = files.map(({ path }) => {
    const bytes = contents.get(path);
    return { path, base64: bytes && toBase64(bytes) };
  });
  const folderEntries = [...folders].map((folder) => ({
    path: `${folder}/`,
    base64: unreadFolders.includes(nameOf(folder)) ? undefined : "",
  }));
  return [...fileEntries, ...folderEntries];
}
