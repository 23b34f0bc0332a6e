import { Disposable, window, workspace } from "vscode";
import { isDirectory } from "./disk";
import { dependencies, usualConfigNames } from "./documents";
import { Refresher } from "./refresher";
import { messageOf, type Server } from "./server";

/**
 * Calls `lookAgain` when the user comes back from where files may have changed. VS Code's watcher
 * loses a directory that was moved or made anew, and sees nothing in excluded ones.
 */
export function onMissedChanges(lookAgain: () => unknown): Disposable {
  let hadFocus = window.state.focused;
  return Disposable.from(
    window.onDidChangeWindowState(({ focused }) => {
      if (focused && !hadFocus) lookAgain();
      hadFocus = focused;
    }),
    window.onDidEndTerminalShellExecution(() => lookAgain()),
  );
}

const searchDelayMilliseconds = 500;

/** Starts the server once the open folders hold a config. The server then searches them itself. */
export function startForFolders(server: Server): Disposable {
  const searcher = new Refresher(
    search,
    (error) => server.log.warn(messageOf(error)),
    searchDelayMilliseconds,
  );
  const configs = workspace.createFileSystemWatcher(usualConfigNames);
  const entries = workspace.createFileSystemWatcher("**/*");
  const listeners = Disposable.from(
    searcher,
    configs,
    entries,
    configs.onDidCreate(() => searcher.soon()),
    // A directory that is moved in has one event, and its files have none.
    entries.onDidCreate(async (uri) => {
      if (await isDirectory(uri)) searcher.soon();
    }),
    workspace.onDidChangeWorkspaceFolders(() => searcher.soon()),
    onMissedChanges(() => searcher.soon()),
  );

  async function search(): Promise<void> {
    const found = await workspace.findFiles(usualConfigNames, dependencies, 1);
    if (found.length === 0) return;
    listeners.dispose();
    await server.need();
  }

  void searcher.now();
  return listeners;
}
