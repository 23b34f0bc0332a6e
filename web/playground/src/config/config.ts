/** How the main file is checked. With "auto" the server decides. */
export const scopes = ["auto", "global", "project", "drop-in"] as const;
export type Scope = (typeof scopes)[number];

export interface ConfigFile {
  /** Relative to the main file's folder. */
  path: string;
  text: string;
}

/** What a link or a draft holds. The main file comes first. */
export interface Config {
  scope: Scope;
  files: ConfigFile[];
}

export const mainFileName = "harness.toml";
export const maxFiles = 100;
const maxPathLength = 255;

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Says what is wrong with a set of paths, if anything. */
export function pathsFault(paths: readonly string[]): string | undefined {
  if (paths.length > maxFiles) return `A config here holds at most ${maxFiles} files.`;
  for (const [index, path] of paths.entries()) {
    if (path.length > maxPathLength) return `A path has at most ${maxPathLength} characters.`;
    if (!path.isWellFormed() || path.split("/").some((part) => ["", ".", ".."].includes(part))) {
      return `“${path}” is not a plain relative path.`;
    }
    if (paths.indexOf(path) < index) return `There is already a file named ${path}.`;
  }
  return undefined;
}

/** Reads a config from parsed JSON that may have any shape. */
export function asConfig(value: unknown): Config | undefined {
  const { scope, files } = (value ?? {}) as Partial<Config>;
  if (!scope || !scopes.includes(scope) || !Array.isArray(files) || files.length === 0)
    return undefined;
  if (!files.every((file) => typeof file?.path === "string" && typeof file.text === "string"))
    return undefined;
  if (pathsFault(files.map((file) => file.path))) return undefined;
  return { scope, files: files.map(({ path, text }) => ({ path, text })) };
}
