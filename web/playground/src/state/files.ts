import { type ConfigFile, mainFileName, pathsFault } from "../config/config";
import { readFile } from "../config/disk";
import { type Document, documents, replaceDropIn } from "./documents";
import { reportError } from "./notice";
import { openAsDraft } from "./session";

const usualFolder = "harness.d/";

/** Where a new drop-in goes, with its final slash. */
export function dropInFolder(): string {
  const sibling = documents.value.slice(1).at(-1)?.path;
  return sibling?.slice(0, sibling.lastIndexOf("/") + 1) ?? usualFolder;
}

/** Adds drop-ins, or renames `old`. It throws if the paths will not do. */
export function placeDropIns(files: ConfigFile[], old?: Document): void {
  const others = documents.value.filter((file) => file !== old);
  requirePaths([...others, ...files]);
  if (files.some(({ path }) => !/\/.+\.toml$/.test(path))) {
    throw new Error(`A drop-in is a .toml file in a folder, such as ${usualFolder}nightly.toml.`);
  }
  replaceDropIn(old, files);
}

export async function addDropInsFromDisk(picked: File[]): Promise<void> {
  placeDropIns(inFolder(dropInFolder(), await Promise.all(picked.map(readFile))));
}

/** One file, or several with a main file among them, open as a config. Others join this one as drop-ins. */
export async function openFromDisk(picked: File[]): Promise<void> {
  const main = picked.length === 1 ? picked[0] : picked.find(({ name }) => name === mainFileName);
  try {
    if (!main) return await addDropInsFromDisk(picked);
    const dropIns = await Promise.all(picked.filter((file) => file !== main).map(readFile));
    const files = [await readFile(main), ...inFolder(usualFolder, dropIns)];
    requirePaths(files);
    await openAsDraft({ scope: "auto", files }, main.name);
  } catch (error) {
    reportError(error);
  }
}

function inFolder(folder: string, files: ConfigFile[]): ConfigFile[] {
  return files.map(({ path, text }) => ({ path: folder + path, text }));
}

function requirePaths(files: { path: string }[]): void {
  const fault = pathsFault(files.map(({ path }) => path));
  if (fault) throw new Error(fault);
}
