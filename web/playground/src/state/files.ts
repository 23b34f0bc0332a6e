import { type ConfigFile, isTomlName, namesFault, settingsFileName } from "../config/config";
import { download, type Given, isInSkippedFolder, readText } from "../config/disk";
import { examplePolicy } from "../config/examples";
import { folderOf, nameOf } from "../config/paths";
import { connection, request, started } from "../server/connection";
import type { Layout } from "../server/protocol";
import { confirm } from "../ui/dialog";
import { count } from "../ui/words";
import { checkEnded, isChecked } from "./checks";
import {
  changeTabs,
  currentConfig,
  type Document,
  documents,
  fileOf,
  mainDocument,
  newTab,
  relativeDropInFolder,
  settingsDocument,
} from "./documents";
import { inform, remark, reportError } from "./notice";
import { openAsDraft } from "./session";

const maxCandidates = 1000;
const maxCandidateBytes = 32 << 20;

/** Adds drop-ins, and pin-lsp.toml if its text is given. It throws if the names will not do. */
export function addFiles(dropIns: ConfigFile[], settings?: string): void {
  requireNames([...currentConfig().files, ...dropIns]);
  const added = dropIns.map((file) => newTab("drop-in", file));
  let kept = documents.value;
  if (settings !== undefined) {
    requireNames([mainDocument(), { name: settingsFileName }]);
    added.push(newTab("settings", { name: settingsFileName, text: settings }));
    kept = kept.filter(({ role }) => role !== "settings");
  }
  changeTabs([...kept, ...added], added[0]);
}

export function addExamplePolicy(): void {
  try {
    addFiles([], examplePolicy);
  } catch (error) {
    reportError(error);
  }
}

export function renameFile(file: Document, name: string): void {
  const renamed = { ...file, name };
  const tabs = documents.value.map((each) => (each.view === file.view ? renamed : each));
  requireNames(tabs.filter(({ role }) => role !== "settings"));
  changeTabs(tabs, renamed);
}

export function removeFile(file: Document): void {
  changeTabs(documents.value.filter(({ view }) => view !== file.view));
}

export async function addDropInsFromDisk(given: Given[]): Promise<void> {
  const read = async (file: Given) => ({ name: nameOf(file.path), text: await readText(file) });
  addFiles(await Promise.all(given.map(read)));
}

/**
 * Opens the config that files, a folder or an archive hold. Files with no main file among them
 * join the open config.
 */
export async function openFromDisk(listing: Given[] | Promise<Given[]>): Promise<void> {
  try {
    const texts = await readCandidates(await listing);
    const layout = await findLayout(texts);
    const used = [layout.main, ...layout.dropIns, layout.settings].filter(Boolean);
    if (used.length === 0) throw new Error("None of these files is part of a harness config.");
    const isOpen = await (layout.main ? openLayout(layout, texts) : joinLayout(layout, texts));
    const unused = [...texts.keys()].filter((path) => !used.includes(path));
    if (isOpen && unused.length > 0) inform(leftOut(unused));
  } catch (error) {
    reportError(error);
  }
}

/** Downloads a lone file as it is, and several as one archive. */
export async function downloadConfig(): Promise<void> {
  if (documents.value.length === 1) return downloadFile(mainDocument());
  try {
    const { pack } = await import("../config/archive");
    // The checker is what reads the name of the drop-ins' folder from the main file.
    if (connection.value.phase === "starting")
      remark.value = "The download will start when the checker has loaded.";
    await checkEnded();
    remark.value = "";
    const folder = { path: relativeDropInFolder(), isCurrent: isChecked.value };
    download("harness-config.zip", pack(currentConfig(), folder));
  } catch (error) {
    reportError(error);
  }
}

export function downloadFile(file: Document): void {
  download(file.name, fileOf(file).text);
}

/** Reads the files that may be part of a config, by path. A lone file may have any name. */
async function readCandidates(given: Given[]): Promise<Map<string, string>> {
  const [first] = given;
  let candidates = given;
  if (first && given.length === 1 && /\.zip$/i.test(first.path)) {
    const { unpack } = await import("../config/archive");
    candidates = await unpack(first);
  }
  if (candidates.length > 1)
    candidates = candidates.filter(({ path }) => isTomlName(path) && !isInSkippedFolder(path));
  if (candidates.length === 0) throw new Error("There is no .toml file here to open.");
  const bytes = candidates.reduce((sum, { size }) => sum + size, 0);
  if (candidates.length > maxCandidates || bytes > maxCandidateBytes)
    throw new Error("This is over the limit of 1,000 TOML files or 32 MiB. Open a smaller folder.");
  const texts = new Map<string, string>();
  for (const file of candidates) texts.set(file.path, await readText(file));
  return texts;
}

async function findLayout(texts: Map<string, string>): Promise<Layout> {
  const [path = ""] = texts.keys();
  // A lone file opens even if the checker does not run.
  if (texts.size === 1)
    return nameOf(path) === settingsFileName
      ? { settings: path, dropIns: [] }
      : { main: path, dropIns: [] };
  await started();
  return request("pin/layout", { files: Object.fromEntries(texts) });
}

function openLayout({ main = "", dropIns, settings }: Layout, texts: Map<string, string>) {
  const files = filesAt([main, ...dropIns], texts);
  requireNames(files);
  const folders = {
    main: folderOf(main),
    dropIns: folderOf(dropIns[0] ?? ""),
    settings: folderOf(settings ?? main),
  };
  const config = {
    scope: "auto" as const,
    files,
    settings: settings && texts.get(settings),
    folders: Object.values(folders).some(Boolean) ? folders : undefined,
  };
  return openAsDraft(config, main);
}

async function joinLayout({ dropIns, settings }: Layout, texts: Map<string, string>) {
  const question = {
    title: `Replace ${settingsFileName}?`,
    text: "This config already has one.",
    action: "Replace",
  };
  if (settings && settingsDocument() && !(await confirm(question))) return false;
  addFiles(filesAt(dropIns, texts), settings && texts.get(settings));
  if (dropIns.length > 0)
    inform("No main file was among these files, so they were added to the open config.");
  return true;
}

function filesAt(paths: string[], texts: Map<string, string>): ConfigFile[] {
  return paths.map((path) => ({ name: nameOf(path), text: texts.get(path) ?? "" }));
}

function leftOut(paths: string[]): string {
  const named = paths.slice(0, 3).join(", ") + (paths.length > 3 ? ", …" : "");
  return `Left out ${count(paths.length, "file")} that this config does not read: ${named}`;
}

function requireNames(files: { name: string }[]): void {
  const fault = namesFault(files.map(({ name }) => name));
  if (fault) throw new Error(fault);
}
