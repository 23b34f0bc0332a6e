// Opening files, a folder or an archive from the user's disk.
import {
  configOfFiles,
  mainFileName,
  settingsFileName,
  type TextFile,
  type Tree,
  treeFault,
} from "../config/config";
import { type Entry, isLeftOut, maxFileBytes, textOf } from "../config/entries";
import { type Listing, readEntries } from "../config/listing";
import { foldersAbove, isPath, isTomlName, nameOf } from "../config/paths";
import { configsIn, type Found } from "../server/trees";
import { confirm } from "../ui/dialog";
import { someOf } from "../ui/words";
import { configOf, configOnShow, worthATab } from "./checks";
import { documents } from "./documents";
import { addFiles, pathForNew } from "./files";
import { inform, reportError } from "./notice";
import { openAsDraft } from "./session";

export async function openFromDisk(given: Listing | Promise<Listing>): Promise<void> {
  try {
    const listing = await given;
    const isLoneFile = listing.items.length === 1 && !listing.complete;
    if (!isLoneFile) await openTree(listing);
    else if (/\.zip$/i.test(listing.items[0]?.path ?? "")) {
      const { unpack } = await import("../config/archive");
      await openTree(await unpack(listing));
    } else await openLoneFile(listing);
  } catch (error) {
    reportError(error);
  }
}

/** A browser's folder dialog cannot tell an empty folder from none. */
export async function openPickedFolder(listing: Listing): Promise<void> {
  const folders = new Set(listing.items.flatMap(({ path }) => foldersAbove(path)));
  const remarks = (configs: Found[]) =>
    configs
      .flatMap(({ dropInFolder }) => dropInFolder ?? [])
      .filter((folder) => isPath(folder) && !folders.has(folder))
      .map(
        (folder) =>
          `The browser’s dialog leaves out empty folders. If ${folder} is one, drop its parent on this page instead.`,
      );
  await openTree(listing, remarks).catch(reportError);
}

export async function addFromDisk(listing: Listing): Promise<void> {
  const files = await readTexts(listing);
  addFiles(files.map(({ path, text }) => ({ path: pathForNew(path), text })));
}

async function readTexts(listing: Listing): Promise<TextFile[]> {
  const large = listing.items.find(({ size }) => size > maxFileBytes);
  if (large) throw new Error(`${large.path} is over the limit of 8 MiB a file.`);
  return (await readEntries(listing)).map((entry) => {
    const text = textOf(entry);
    if (text === undefined) throw unreadable(entry);
    return { path: entry.path, text };
  });
}

function unreadable(entry: Entry): Error {
  if (isLeftOut(entry)) return new Error(`${entry.path} cannot be read.`);
  return new Error(`${entry.path} is not UTF-8 text. Save it as UTF-8 and open it again.`);
}

/** A lone file may have any name, and opens even if the checker does not run. */
async function openLoneFile(listing: Listing): Promise<void> {
  const files = await readTexts(listing);
  const [{ path, text } = { path: "", text: "" }] = files;
  if (path === settingsFileName) await takeSettings(text);
  else await openAsDraft(configOfFiles(files), path);
}

/** Settings with no config are meant for the one on show. */
async function takeSettings(text: string): Promise<void> {
  const path = configOf(configOnShow.value)?.settings ?? pathForNew(settingsFileName);
  const old = documents.value.find((file) => file.path === path);
  const question = {
    title: `Replace ${settingsFileName}?`,
    text: "This config already has one.",
    action: "Replace",
  };
  if (old && !(await confirm(question))) return;
  addFiles([{ path, text }], old ? [old] : []);
}

async function openTree(listing: Listing, remarksOn = (_: Found[]): string[] => []): Promise<void> {
  const closed = { files: [], others: await readEntries(listing), complete: listing.complete };
  requireSound(closed);
  const configs = (await configsIn(closed)).toSorted(likeliestFirst);
  if (configs.length === 0) throw new Error("None of these files is part of a harness config.");
  const tree = withTabs(closed, worthATab(configs));
  requireSound(tree);
  const title = tree.files[0]?.path;
  if (!title) throw new Error(`${configs[0]?.files[0]} is not UTF-8 text of up to 8 MiB.`);
  if (!(await openAsDraft({ scope: "auto", ...tree }, title))) return;

  const used = new Set(configs.flatMap(({ files, inputs }) => [...files, ...inputs]));
  const unused = tree.others
    .map(({ path }) => path)
    .filter((path) => isTomlName(path) && !used.has(path));
  const remarks = remarksOn(configs);
  if (unused.length > 0)
    remarks.push(`No config reads ${someOf(unused)}. Download still gives every file back.`);
  if (remarks.length > 0) inform(remarks.join(" "));
}

function requireSound(tree: Tree): void {
  const fault = treeFault(tree);
  if (fault) throw new Error(fault);
}

/** The order of the tabs: first the config that the user most likely came for. */
function likeliestFirst(a: Found, b: Found): number {
  const hasUsualName = ({ files }: Found) => Number(nameOf(files[0] ?? "").includes(mainFileName));
  return (
    Number(b.hasMain) - Number(a.hasMain) ||
    b.files.length - a.files.length ||
    hasUsualName(b) - hasUsualName(a)
  );
}

function withTabs({ others, complete }: Tree, paths: string[]): Tree {
  const byPath = new Map(others.map((entry) => [entry.path, entry]));
  const files: TextFile[] = [];
  for (const path of paths) {
    const text = textOf(byPath.get(path) ?? { path });
    if (text === undefined) continue;
    files.push({ path, text });
    byPath.delete(path);
  }
  return { files, others: [...byPath.values()], complete };
}
