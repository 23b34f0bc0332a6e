import {
  CodeAction,
  type Command,
  Disposable,
  RelativePattern,
  Uri,
  type WorkspaceFolder,
  window,
  workspace,
} from "vscode";
import { type BaseLanguageClient, type Middleware, State } from "vscode-languageclient";
import { type Entry, readEntry } from "./disk";
import { dependencies, isCandidate, tomlFiles } from "./documents";
import { onMissedChanges } from "./folders";
import * as protocol from "./protocol";
import { Refresher } from "./refresher";
import { messageOf } from "./server";

const maxFiles = 5000;

/** Sends the open folders' files to a server that cannot read them, and again as they change. */
export class FileSupply {
  /** The entries that have not changed since they were read, by URI. */
  private readonly entries = new Map<string, Promise<Entry>>();
  /** What checks have asked for besides TOML files, such as a gateway's config, by URI. */
  private readonly inputs = new Map<string, Uri>();
  private isOutdated = true;
  private lastFailure = "";
  private readonly refresher = new Refresher(
    () => this.update(),
    (error) => this.tell(messageOf(error)),
  );
  private readonly listeners: Disposable;

  constructor(private readonly client: BaseLanguageClient) {
    // A directory that is moved or deleted has one event, and its files have none.
    const watcher = workspace.createFileSystemWatcher("**/*");
    this.listeners = Disposable.from(
      this.refresher,
      watcher,
      watcher.onDidCreate((uri) => this.changedUnder(uri)),
      watcher.onDidDelete((uri) => this.changedUnder(uri)),
      watcher.onDidChange((uri) => {
        if (this.entries.delete(uri.toString())) this.sendSoon();
      }),
      onMissedChanges(() => this.readAgain()),
      workspace.onDidChangeWorkspaceFolders(() => this.sendSoon()),
      // An edit may name another input.
      workspace.onDidChangeTextDocument(({ document }) => {
        if (isCandidate(document)) this.refresher.soon();
      }),
      client.onDidChangeState(({ newState }) => {
        if (newState === State.Running) this.sendSoon();
      }),
    );
  }

  async readAgain(): Promise<void> {
    this.entries.clear();
    this.isOutdated = true;
    await this.refresher.now();
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private changedUnder(uri: Uri): void {
    const prefix = uri.toString();
    for (const known of this.entries.keys()) {
      if (known.startsWith(prefix)) this.entries.delete(known);
    }
    this.sendSoon();
  }

  private sendSoon(): void {
    this.isOutdated = true;
    this.refresher.soon();
  }

  /** An input may name further ones, as a gateway's config does with `include`. */
  private async update(): Promise<void> {
    if (!this.client.isRunning()) return;
    do {
      if (this.isOutdated) await this.send();
      await this.learnInputs();
    } while (this.isOutdated);
  }

  private async learnInputs(): Promise<void> {
    const { configs } = await this.client.sendRequest(protocol.configs);
    for (const input of configs.flatMap(({ inputs }) => inputs)) {
      const uri = Uri.parse(input);
      if (this.inputs.has(uri.toString())) continue;
      this.inputs.set(uri.toString(), uri);
      this.isOutdated = true;
    }
  }

  private async send(): Promise<void> {
    this.isOutdated = false;
    for (const folder of workspace.workspaceFolders ?? []) {
      await this.client.sendNotification(protocol.folder, await this.describe(folder));
    }
  }

  private async describe(folder: WorkspaceFolder): Promise<protocol.Folder> {
    const uris = await this.pathsIn(folder);
    const found = await Promise.all(
      uris.map(async (uri) => ({ uri: uri.toString(), entry: await this.read(uri) })),
    );
    const uri = folder.uri.toString();
    const described: protocol.Folder = { uri, files: [], directories: [], absent: [] };
    for (const { uri, entry } of found) {
      if (entry === "absent") described.absent.push(uri);
      else if (entry === "directory") described.directories.push(uri);
      else described.files.push({ uri, ...entry });
    }
    return described;
  }

  private async pathsIn(folder: WorkspaceFolder): Promise<Uri[]> {
    const pattern = new RelativePattern(folder, tomlFiles);
    const uris = await workspace.findFiles(pattern, dependencies, maxFiles + 1);
    if (uris.length > maxFiles) {
      // With no files the server takes the rest of a config as out of sight. A part would mislead it.
      this.tell(`${folder.name} has more than ${maxFiles} TOML files`);
      return [];
    }
    const prefix = Uri.joinPath(folder.uri, "/").toString();
    const inputs = [...this.inputs.values()].filter((uri) => uri.toString().startsWith(prefix));
    return [...uris, ...inputs];
  }

  private read(uri: Uri): Promise<Entry> {
    const entry = this.entries.get(uri.toString()) ?? readEntry(uri);
    this.entries.set(uri.toString(), entry);
    return entry;
  }

  private tell(failure: string): void {
    if (failure === this.lastFailure || !this.client.isRunning()) return;
    this.lastFailure = failure;
    void window.showWarningMessage(`pin-lsp checks only the files that you open: ${failure}.`);
  }
}

/** An edit across files must not rest on old text, even if no watcher has reported the change. */
export function withCurrentFiles(supply: () => FileSupply | undefined): Middleware {
  return {
    async provideRenameEdits(document, position, name, token, next) {
      await supply()?.readAgain();
      return next(document, position, name, token);
    },
    async provideCodeActions(document, range, context, token, next) {
      const actions = await next(document, range, context, token);
      if (!actions?.some(editsSeveralFiles)) return actions;
      await supply()?.readAgain();
      return next(document, range, context, token);
    },
  };
}

function editsSeveralFiles(action: Command | CodeAction): boolean {
  return action instanceof CodeAction && (action.edit?.size ?? 0) > 1;
}
