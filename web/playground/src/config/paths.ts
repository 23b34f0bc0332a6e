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
