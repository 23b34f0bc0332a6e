import {
  CodeAction,
  type Command,
  Disposable,
  RelativePattern,
  type Uri,
  type WorkspaceFolder,
  workspace,
} from "vscode";
import { type BaseLanguageClient, type Middleware, State } from "vscode-languageclient";
import { dependencies, tomlFiles } from "./documents";
import * as protocol from "./protocol";
import { Refresher } from "./refresher";
import { messageOf } from "./server";

const maxFiles = 5000;
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Sends the open folders' TOML files to a server that cannot read them, and again as they change. */
export class FileSupply {
  /** The texts that have not changed since they were read, by URI. */
  private readonly texts = new Map<string, Promise<string>>();
  private readonly refresher: Refresher;
  private readonly listeners: Disposable;

  constructor(private readonly client: BaseLanguageClient) {
    this.refresher = new Refresher(
      () => this.send(),
      (error) => client.warn(messageOf(error), undefined, false),
    );
    // A directory that is moved or deleted has one event, and its files have none.
    const entries = workspace.createFileSystemWatcher("**/*");
    const contents = workspace.createFileSystemWatcher(tomlFiles);
    this.listeners = Disposable.from(
      this.refresher,
      entries,
      contents,
      entries.onDidCreate((uri) => this.changed(uri)),
      entries.onDidDelete((uri) => this.changed(uri)),
      contents.onDidChange((uri) => this.changed(uri)),
      workspace.onDidChangeWorkspaceFolders(() => this.refresher.soon()),
      client.onDidChangeState(({ newState }) => {
        if (newState === State.Running) this.refresher.soon();
      }),
    );
  }

  async readAgain(): Promise<void> {
    this.texts.clear();
    await this.refresher.now();
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private changed(uri: Uri): void {
    const prefix = uri.toString();
    for (const known of this.texts.keys()) {
      if (known.startsWith(prefix)) this.texts.delete(known);
    }
    this.refresher.soon();
  }

  private async send(): Promise<void> {
    for (const folder of workspace.workspaceFolders ?? []) {
      // With no files the server takes the rest of a config as out of sight. A part would mislead it.
      const files = await this.filesOf(folder).catch((error) => {
        this.client.warn(`${folder.name} was not read: ${messageOf(error)}`, undefined, false);
        this.texts.clear();
        return [];
      });
      await this.client.sendNotification(protocol.folder, { uri: folder.uri.toString(), files });
    }
  }

  private async filesOf(folder: WorkspaceFolder): Promise<protocol.FileText[]> {
    const pattern = new RelativePattern(folder, tomlFiles);
    const uris = await workspace.findFiles(pattern, dependencies, maxFiles + 1);
    if (uris.length > maxFiles) throw new Error(`it has more than ${maxFiles} TOML files`);
    return Promise.all(
      uris.map(async (uri) => ({ uri: uri.toString(), text: await this.read(uri) })),
    );
  }

  private read(uri: Uri): Promise<string> {
    const text = this.texts.get(uri.toString()) ?? readText(uri);
    this.texts.set(uri.toString(), text);
    return text;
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

async function readText(uri: Uri): Promise<string> {
  return decoder.decode(await workspace.fs.readFile(uri));
}
