import { type UnzipFileInfo, unzipSync, zipSync } from "fflate";
import { fromBase64, toText } from "./bytes";
import type { Tree } from "./config";
import { isFolderEntry, isLeftOut } from "./entries";
import type { Listing } from "./listing";
import { foldersAbove, resolve } from "./paths";

const maxArchiveBytes = 64 << 20;

export function pack({ files, others }: Tree) {
  const encoder = new TextEncoder();
  const kept = others.filter((entry) => !isLeftOut(entry));
  // A folder needs an entry of its own only if it is empty.
  const parents = new Set(
    [...files, ...kept].flatMap(({ path }) => foldersAbove(path.slice(0, -1))),
  );
  const needed = kept.filter(
    (entry) => !isFolderEntry(entry) || !parents.has(entry.path.slice(0, -1)),
  );
  const entries = [
    ...files.map(({ path, text }) => [safeName(path), encoder.encode(text)]),
    ...needed.map(({ path, base64 = "" }) => [safeName(path), fromBase64(base64)]),
  ];
  return zipSync(Object.fromEntries(entries)) as Uint8Array<ArrayBuffer>;
}

/** Some tools unpack a backslash as a separator, and must not be led out of their folder. */
function safeName(path: string): string {
  return /^\\|\.\.\\|\\\.\./.test(path) ? path.replaceAll("\\", "_") : path;
}

/** Lists what the one file of `given` holds. An entry is unpacked only to its stated size. */
export async function unpack(given: Listing): Promise<Listing> {
  const [{ path: archive, size } = { path: "", size: 0 }] = given.items;
  if (size > maxArchiveBytes) throw new Error(`${archive} is over the limit of 64 MiB an archive.`);
  const bytes = (await given.read(new Set([archive]))).get(archive) ?? new Uint8Array();
  const unzip = (filter: (file: UnzipFileInfo) => boolean) => {
    try {
      return Object.entries(unzipSync(bytes, { filter }));
    } catch {
      throw new Error(`${archive} is not a zip archive that can be read.`);
    }
  };

  const items: Listing["items"] = [];
  unzip(({ name, originalSize }) => {
    if (pathOf(name)) items.push({ path: pathOf(name), size: originalSize });
    return false;
  });
  const read = async (paths: Set<string>) => {
    const chosen = unzip(({ name }) => paths.has(pathOf(name)));
    return new Map(chosen.map(([name, content]) => [pathOf(name), content]));
  };
  return { items, complete: true, read };
}

/** The path at which an entry is unpacked. bsdtar starts it with "./", and Windows may use "\". */
function pathOf(name: string): string {
  const written = inUtf8(name).replaceAll("\\", "/");
  const path = resolve("", written);
  return path && written.endsWith("/") ? `${path}/` : path;
}

/** Some tools write UTF-8 without saying so, and each byte is then read as a letter. */
function inUtf8(name: string): string {
  const codes = Array.from(name, (letter) => letter.charCodeAt(0));
  return (codes.every((code) => code < 256) && toText(Uint8Array.from(codes))) || name;
}
