import { Disposable, workspace } from "vscode";
import { dependencies, usualConfigNames } from "./documents";

/** Calls `found` when the open folders hold a config: now, or after one is created or added. */
export function onConfigInFolders(found: () => Promise<void>): Disposable {
  const search = async () => {
    const searches = usualConfigNames.map((glob) => workspace.findFiles(glob, dependencies, 1));
    const results = await Promise.all(searches);
    if (results.flat().length > 0) await found();
  };
  const watchers = usualConfigNames.map((glob) => workspace.createFileSystemWatcher(glob));
  for (const watcher of watchers) watcher.onDidCreate(found);
  void search();
  return Disposable.from(...watchers, workspace.onDidChangeWorkspaceFolders(search));
}
