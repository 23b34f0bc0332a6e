import { type Entry, isFolderEntry } from "./entries";
import { foldersAbove, isPath } from "./paths";

/** How the main file is checked. With "auto" the server decides. */
export const scopes = ["auto", "global", "project", "drop-in"] as const;
export type Scope = (typeof scopes)[number];

export interface TextFile {
  path: string;
  text: string;
}

/** A tree of files. Which of them make up a config is for the server to say. */
export interface Tree {
  /** The files that have a tab. The first is called the main file. */
  files: TextFile[];
  /** All other files, and the folders. */
  others: Entry[];
  /** It is all of a folder or an archive, so a file that it lacks does not exist. */
  complete: boolean;
}

/** The tabs as they were at a time, in milliseconds since 1970. */
export interface Start {
  at: number;
  files: TextFile[];
}

/** What a link or a draft holds. */
export interface Config extends Tree {
  scope: Scope;
  /** What Changes compares with. Without it, that is the config itself. */
  start?: Start;
}

/** The format in which links and drafts are written. */
export const formatVersion = 3;
export const mainFileName = "harness.toml";
export const settingsFileName = "pin-lsp.toml";
/** Where a new drop-in goes while the main file names no folder for them. */
export const spareFolderName = "harness.d";
/** A draft of version 2 may have 100 files, and the settings besides. */
export const maxTabs = 120;

export function configOfFiles(files: TextFile[], scope: Scope = "auto"): Config {
  return { scope, files, others: [], complete: false };
}

/** Says why no disk could hold the tree, or why this page cannot, if that is so. */
export function treeFault({ files, others }: Pick<Tree, "files" | "others">): string | undefined {
  if (files.length > maxTabs) return `The configs here may have at most ${maxTabs} files.`;
  const paths = [...files, ...others].map(({ path }) => path);
  const folders = new Set(paths.flatMap(foldersAbove));
  const seen = new Set<string>();
  for (const path of paths) {
    if (!isPath(path.replace(/\/$/, ""))) return `“${path}” is not a path inside the folder.`;
    if (seen.has(path)) return `There is already a file named ${path}.`;
    if (folders.has(path)) return `${path} cannot be both a file and a folder.`;
    seen.add(path);
  }
  const folder = files.find(isFolderEntry);
  return folder && `${folder.path} names a folder. Add the name of a file.`;
}

/** Reads a config from parsed JSON that may have any shape. */
export function asConfig(value: unknown): Config | undefined {
  const { scope, files, others = [], complete, start } = (value ?? {}) as Partial<Config>;
  if (!scope || !scopes.includes(scope) || !areTextFiles(files)) return undefined;
  if (!Array.isArray(others) || !others.every(isEntry)) return undefined;
  if (start && !(Number.isFinite(start.at) && areTextFiles(start.files))) return undefined;
  const config = { scope, files, others, complete: complete === true, start };
  return treeFault(config) ? undefined : config;
}

function areTextFiles(files: TextFile[] | undefined): files is TextFile[] {
  const isTextFile = (file?: TextFile) => isPath(file?.path) && typeof file?.text === "string";
  return Array.isArray(files) && files.length > 0 && files.every(isTextFile);
}

function isEntry(entry?: Entry): boolean {
  const base64 = entry?.base64 ?? "";
  const isBase64 = typeof base64 === "string" && /^[A-Za-z\d+/]*={0,2}$/.test(base64);
  return typeof entry?.path === "string" && isBase64 && base64.length % 4 === 0;
}
