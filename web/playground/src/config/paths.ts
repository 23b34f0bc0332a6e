// Paths here are relative and slash-separated, and "" is the top folder.

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function join(...parts: string[]): string {
  return parts.filter(Boolean).join("/");
}

/** Whether it is a path that stays below the top folder, in its one plain spelling. */
export function isPath(path: unknown): boolean {
  const isName = (name: string) => !["", ".", ".."].includes(name);
  return typeof path === "string" && path.isWellFormed() && path.split("/").every(isName);
}

/** Follows a relative path from a folder. What leads above the top starts with "..". */
export function resolve(folder: string, path: string): string {
  const names: string[] = [];
  for (const name of join(folder, path).split("/")) {
    if (name === ".." && names.length > 0 && names.at(-1) !== "..") names.pop();
    else if (name !== "." && name !== "") names.push(name);
  }
  return names.join("/");
}

/** "a/b/c" lies below "a" and "a/b". */
export function foldersAbove(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

export function isTemplateName(name: string): boolean {
  return name.endsWith(".toml.tmpl");
}

export function isTomlName(name: string): boolean {
  return name.endsWith(".toml") || isTemplateName(name);
}

export function isYamlName(name: string): boolean {
  return /\.ya?ml$/.test(name);
}
