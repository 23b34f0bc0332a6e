import { type ConfigFile, mainFileName, namesFault } from "../config/config";
import { readFile } from "../config/disk";
import { type Document, documents, replaceDropIn } from "./documents";
import { reportError } from "./notice";
import { openAsDraft } from "./session";

/** Adds drop-ins, or renames `old`. It throws if the names will not do. */
export function placeDropIns(files: ConfigFile[], old?: Document): void {
  requireNames([...documents.value.filter((file) => file !== old), ...files]);
  replaceDropIn(old, files);
}

export async function addDropInsFromDisk(picked: File[]): Promise<void> {
  placeDropIns(await Promise.all(picked.map(readFile)));
}

/**
 * One file, or several with a main file among them, open as a config. Others join the open
 * config as drop-ins.
 */
export async function openFromDisk(picked: File[]): Promise<void> {
  const main = picked.length === 1 ? picked[0] : picked.find(({ name }) => name === mainFileName);
  try {
    if (!main) return await addDropInsFromDisk(picked);
    const ordered = [main, ...picked.filter((file) => file !== main)];
    requireNames(ordered);
    await openAsDraft(
      { scope: "auto", files: await Promise.all(ordered.map(readFile)) },
      main.name,
    );
  } catch (error) {
    reportError(error);
  }
}

function requireNames(files: { name: string }[]): void {
  const fault = namesFault(files.map(({ name }) => name));
  if (fault) throw new Error(fault);
}
