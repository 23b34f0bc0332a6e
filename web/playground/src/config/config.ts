/** How the main file is checked. With "auto" the server decides. */
export const scopes = ["auto", "global", "project", "drop-in"] as const;
export type Scope = (typeof scopes)[number];

export interface ConfigFile {
  name: string;
  text: string;
}

/** Where the files lay in the folder that was opened. The top of that folder is "". */
export interface Folders {
  main: string;
  dropIns: string;
  settings: string;
}

/** What a link or a draft holds. */
export interface Config {
  scope: Scope;
  /** The main file, then the drop-ins. */
  files: ConfigFile[];
  /** The text of pin-lsp.toml. */
  settings?: string;
  folders?: Folders;
}

export const mainFileName = "harness.toml";
export const settingsFileName = "pin-lsp.toml";
export const maxFiles = 100;
const maxNameLength = 255;

/** The formats of links and drafts. Version 2 only adds to version 1, so one reader takes both. */
export const formatVersions = [1, 2];

/** The oldest format that holds all of the config, and so the one that most copies of the page open. */
export function formatVersionOf({ files, settings, folders }: Config): number {
  const hasTemplate = files.slice(1).some(({ name }) => isTemplateName(name));
  return settings !== undefined || folders || hasTemplate ? 2 : 1;
}

export function isTemplateName(name: string): boolean {
  return name.endsWith(".toml.tmpl");
}

export function isTomlName(name: string): boolean {
  return name.endsWith(".toml") || isTemplateName(name);
}

/** Says what is wrong with the names of a main file and its drop-ins, if anything. */
export function namesFault(names: readonly string[]): string | undefined {
  if (names.length > maxFiles) return `A config here holds at most ${maxFiles} files.`;
  for (const [index, name] of names.entries()) {
    if (name.length > maxNameLength) return `A name has at most ${maxNameLength} characters.`;
    if (!isFileName(name))
      return `“${name}” is not a file name. A name has no “/”, and is more than dots.`;
    if (index > 0 && !isTomlName(name))
      return `${name} cannot be a drop-in: its name must end in .toml or .toml.tmpl.`;
    if (names.indexOf(name) < index) return `There is already a file named ${name}.`;
  }
  return undefined;
}

function isFileName(name: string): boolean {
  return name.isWellFormed() && !/^\.*$|\//.test(name);
}

/** Reads a config from parsed JSON that may have any shape. */
export function asConfig(value: unknown): Config | undefined {
  const { scope, files, settings, folders } = (value ?? {}) as Partial<Config>;
  if (!scope || !scopes.includes(scope) || !Array.isArray(files) || files.length === 0)
    return undefined;
  if (!files.every((file) => typeof file?.name === "string" && typeof file.text === "string"))
    return undefined;
  if (namesFault(files.map((file) => file.name))) return undefined;
  if (settings !== undefined && typeof settings !== "string") return undefined;
  if (settings !== undefined && files[0]?.name === settingsFileName) return undefined;
  if (folders && ![folders.main, folders.dropIns, folders.settings].every(isFolder))
    return undefined;
  return { scope, files: files.map(({ name, text }) => ({ name, text })), settings, folders };
}

function isFolder(value: unknown): boolean {
  return value === "" || (typeof value === "string" && value.split("/").every(isFileName));
}
