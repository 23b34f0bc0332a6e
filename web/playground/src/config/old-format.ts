// Links and drafts of versions 1 and 2. They name their drop-ins, but do not say where those lie.
import {
  type Config,
  configOfFiles,
  type Scope,
  scopes,
  settingsFileName,
  spareFolderName,
  treeFault,
} from "./config";
import { isPath, join, nameOf, resolve } from "./paths";

export interface OldConfig {
  scope: Scope;
  main: NamedFile;
  dropIns: NamedFile[];
  settings?: string;
  /** Where the files lay in the folder that was opened. */
  folders?: { main: string; dropIns: string; settings: string };
}

type NamedFile = { name: string; text: string };

/** Reads one from parsed JSON that may have any shape. */
export function asOldConfig(value: unknown): OldConfig | undefined {
  const written = (value ?? {}) as Partial<OldConfig & { files: NamedFile[] }>;
  const { scope, files, settings, folders } = written;
  if (!scope || !scopes.includes(scope) || !Array.isArray(files)) return undefined;
  const [main, ...dropIns] = files;
  if (!main || !files.every(isNamedFile) || typeof (settings ?? "") !== "string") return undefined;
  const isFolder = (folder: unknown) => folder === "" || isPath(folder);
  if (folders && ![folders.main, folders.dropIns, folders.settings].every(isFolder))
    return undefined;
  const old = { scope, main, dropIns, settings, folders };
  return treeFault(migrate(old)) ? undefined : old;
}

function isNamedFile(file?: NamedFile): boolean {
  return isPath(file?.name) && !file?.name.includes("/") && typeof file?.text === "string";
}

/** `named` is the folder that the main file names for its drop-ins, as seen from that file. */
export function migrate(old: OldConfig, named?: string): Config {
  const { scope, main, dropIns, settings, folders } = old;
  // A tree holds nothing above its top, so the files may need further folders above them.
  const ownFolder = folders?.main || (named?.startsWith("../") ? "harness" : "");
  const stepsAbove = resolve(ownFolder, named ?? "")
    .split("/")
    .filter((name) => name === "..");
  const top = join(...stepsAbove.map(() => "config"));
  const mainFolder = join(top, ownFolder);
  const wanted = resolve(mainFolder, named || spareFolderName);
  // A dotfiles manager may keep the folder under its name with a prefix.
  const isWhereItWas = folders?.dropIns && (!named || folders.dropIns.endsWith(nameOf(wanted)));
  const dropInFolder = isWhereItWas ? join(top, folders.dropIns) : wanted;

  const files = [
    { path: join(mainFolder, main.name), text: main.text },
    ...dropIns.map(({ name, text }) => ({ path: join(dropInFolder, name), text })),
  ];
  if (settings !== undefined)
    files.push({ path: join(top, folders?.settings ?? "", settingsFileName), text: settings });
  return configOfFiles(files, scope);
}
