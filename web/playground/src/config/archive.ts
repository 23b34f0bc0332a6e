import { unzipSync, zipSync } from "fflate";
import { type Config, isTomlName, settingsFileName } from "./config";
import type { Given } from "./disk";
import { folderOf, join, nameOf } from "./paths";

const maxArchiveBytes = 64 << 20;

interface DropInFolder {
  /** The folder that the main file names, relative to that file. */
  path: string;
  /** False if the checker has not read the main file as it now stands. */
  isCurrent: boolean;
}

export function pack({ files, settings, folders }: Config, named: DropInFolder) {
  const dropInFolder = named.path;
  // A dotfiles manager may keep the folder under its name with a prefix.
  const isWhereItWas =
    folders && (!named.isCurrent || nameOf(folders.dropIns).endsWith(nameOf(dropInFolder)));
  // An archive holds nothing above its top, so the main file may need a folder of its own.
  const mainFolder = folders?.main || (dropInFolder.startsWith("../") ? "harness" : "");
  const dropIns = isWhereItWas ? folders.dropIns : resolve(mainFolder, dropInFolder);

  const entries = files.map(({ name, text }, index) => ({
    path: join(index === 0 ? mainFolder : dropIns, name),
    text,
  }));
  if (settings !== undefined)
    entries.push({ path: join(folders?.settings ?? "", settingsFileName), text: settings });
  const encoder = new TextEncoder();
  // Some tools unpack a backslash as a separator.
  const bytes = entries.map(({ path, text }) => [path.replaceAll("\\", "_"), encoder.encode(text)]);
  return zipSync(Object.fromEntries(bytes)) as Uint8Array<ArrayBuffer>;
}

function resolve(folder: string, path: string): string {
  return path.startsWith("../")
    ? join(folderOf(folder), path.slice("../".length))
    : join(folder, path);
}

/** Lists an archive's TOML files. Each is unpacked only when it is read, and to its stated size. */
export async function unpack(archive: Given): Promise<Given[]> {
  if (archive.size > maxArchiveBytes)
    throw new Error(`${archive.path} is over the limit of 64 MiB an archive.`);
  const bytes = await archive.read();
  const given: Given[] = [];
  const note = ({ name: path, originalSize: size }: { name: string; originalSize: number }) => {
    const read = async () =>
      unzipSync(bytes, { filter: ({ name }) => name === path })[path] as Uint8Array;
    // macOS adds a binary file "._NAME" for each file.
    if (isTomlName(path) && !nameOf(path).startsWith("._")) given.push({ path, size, read });
    return false;
  };
  try {
    unzipSync(bytes, { filter: note });
  } catch {
    throw new Error(`${archive.path} is not a zip archive that can be read.`);
  }
  return given;
}
