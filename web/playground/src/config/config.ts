/** How the main file is checked. With "auto" the server decides. */
export const scopes = ["auto", "global", "project", "drop-in"] as const;
export type Scope = (typeof scopes)[number];

export interface ConfigFile {
  name: string;
  text: string;
}

/** What a link or a draft holds. The main file comes first. */
export interface Config {
  scope: Scope;
  files: ConfigFile[];
}

export const mainFileName = "harness.toml";
export const maxFiles = 100;
const maxNameLength = 255;

/** Says what is wrong with a set of names, if anything. */
export function namesFault(names: readonly string[]): string | undefined {
  if (names.length > maxFiles) return `A config here holds at most ${maxFiles} files.`;
  for (const [index, name] of names.entries()) {
    if (name.length > maxNameLength) return `A name has at most ${maxNameLength} characters.`;
    if (!name.isWellFormed() || /^\.*$|\//.test(name)) return `“${name}” is not a file name.`;
    if (index > 0 && !name.endsWith(".toml"))
      return `${name} cannot be a drop-in: its name must end in .toml.`;
    if (names.indexOf(name) < index) return `There is already a file named ${name}.`;
  }
  return undefined;
}

/** Reads a config from parsed JSON that may have any shape. */
export function asConfig(value: unknown): Config | undefined {
  const { scope, files } = (value ?? {}) as Partial<Config>;
  if (!scope || !scopes.includes(scope) || !Array.isArray(files) || files.length === 0)
    return undefined;
  if (!files.every((file) => typeof file?.name === "string" && typeof file.text === "string"))
    return undefined;
  if (namesFault(files.map((file) => file.name))) return undefined;
  return { scope, files: files.map(({ name, text }) => ({ name, text })) };
}
