// Adding, renaming and removing the files of the open tree.
import { settingsFileName, spareFolderName, type TextFile, treeFault } from "../config/config";
import { examplePolicy } from "../config/examples";
import { folderOf, isPath, isYamlName, join, nameOf, resolve } from "../config/paths";
import { configOf, configOnShow } from "./checks";
import { type Document, documents, fileOf, newTab, replaceTabs, rest, type Tab } from "./documents";
import { reportError } from "./notice";

/** Where a new file goes: among the drop-ins of the config on show, unless it is of another kind. */
export function pathForNew(name: string): string {
  const { path } = configOnShow.value;
  const config = configOf(configOnShow.value);
  const beside = folderOf(path);
  const isOtherKind = nameOf(name) === settingsFileName || isYamlName(name);
  if (isOtherKind || name.includes("/") || config?.hasMain === false) return resolve(beside, name);
  const named = config?.dropInFolder ?? spareFolderName;
  const isInTree = config?.dropInFolder !== undefined && isPath(named);
  // A copy of a config has the folder that it names elsewhere beside itself.
  return join(isInTree ? named : resolve(beside, nameOf(named)), name);
}

/** It throws if the paths will not do. */
export function addFiles(files: TextFile[], replaced: Document[] = []): void {
  requireRoomFor(files, replaced);
  replaceTabs(replaced, files.map(newTab));
}

export function addExamplePolicy(): void {
  try {
    addFiles([{ path: pathForNew(settingsFileName), text: examplePolicy }]);
  } catch (error) {
    reportError(error);
  }
}

/** The new name may lead to another folder, as seen from the file's own. */
export function renameFile(file: Document, name: string): void {
  const renamed = { view: file.view, path: resolve(folderOf(file.path), name) };
  requireRoomFor([fileOf(renamed)], [file]);
  replaceTabs([file], [renamed]);
}

export function removeFile(file: Document): void {
  replaceTabs([file], []);
}

function requireRoomFor(added: TextFile[], removed: Tab[]): void {
  const kept = documents.value.filter((file) => !removed.some(({ view }) => view === file.view));
  const fault = treeFault({ files: [...kept.map(fileOf), ...added], others: rest.value.others });
  if (fault) throw new Error(fault);
}
