import { fromBase64, toText } from "./bytes";
import { isTomlName } from "./paths";

export const maxFileBytes = 8 << 20;

/** A file with no tab, or a folder, whose path ends in "/". */
export interface Entry {
  path: string;
  /** It is empty for a folder. Without it, the entry exists but what it holds was left out. */
  base64?: string;
}

export function isFolderEntry({ path }: { path: string }): boolean {
  return path.endsWith("/");
}

export function isLeftOut({ base64 }: Entry): boolean {
  return base64 === undefined;
}

/** The entry's text, if an editor can hold it. */
export function textOf(entry: Entry): string | undefined {
  if (entry.base64 === undefined || isFolderEntry(entry)) return undefined;
  const bytes = fromBase64(entry.base64);
  return bytes.length > maxFileBytes ? undefined : toText(bytes);
}

/** Chooses each TOML file, and as many of the smallest others as fit in a number of bytes. */
export function fitting<File extends { path: string; size: number }>(
  files: File[],
  bytes: number,
): Set<string> {
  const chosen = new Set<string>();
  let room = bytes;
  for (const { path, size } of files.toSorted((a, b) => a.size - b.size)) {
    if (!isTomlName(path)) room -= size;
    if (isTomlName(path) || room >= 0) chosen.add(path);
  }
  return chosen;
}

/** Leaves out what the largest entries hold, so that the rest fit in a number of bytes. */
export function shrink(entries: Entry[], bytes: number): Entry[] {
  const sized = entries.map(({ path, base64 = "" }) => ({ path, size: (base64.length * 3) / 4 }));
  const kept = fitting(sized, bytes);
  return entries.map((entry) => (kept.has(entry.path) ? entry : { path: entry.path }));
}
