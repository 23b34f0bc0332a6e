import { Disposable, type TextDocument, type Uri, workspace } from "vscode";
import {
  type BaseLanguageClient,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  type Middleware,
} from "vscode-languageclient";
import { isAbsent } from "./disk";
import { isCandidate } from "./documents";

/**
 * Keeps from the server each document whose file is gone, unless it has unsaved changes. VS Code
 * holds such documents open, often with no tab, and the server would count them in their config.
 */
export class Buffers {
  private readonly withheld = new WeakSet<TextDocument>();
  private readonly listeners: Disposable;

  constructor(private readonly running: () => BaseLanguageClient | undefined) {
    const watcher = workspace.createFileSystemWatcher("**/*");
    this.listeners = Disposable.from(
      watcher,
      watcher.onDidCreate((uri) => this.checkUnder(uri)),
      watcher.onDidDelete((uri) => this.checkUnder(uri)),
      workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        // An event with no changes says that the document has gained or lost unsaved ones.
        if (contentChanges.length === 0 && isCandidate(document)) void this.check(document);
      }),
    );
  }

  readonly middleware: Middleware = {
    didOpen: async (document, next) => {
      if (!this.withheld.has(document)) await next(document);
      await this.check(document);
    },
    didChange: async (event, next) => {
      if (this.withheld.has(event.document)) await this.open(event.document);
      else await next(event);
    },
    didSave: async (document, next) => {
      await this.check(document);
      await next(document);
    },
    didClose: async (document, next) => {
      const wasWithheld = this.withheld.delete(document);
      if (!wasWithheld) await next(document);
    },
  };

  async checkAll(): Promise<void> {
    const documents = workspace.textDocuments.filter(isCandidate);
    await Promise.all(documents.map((document) => this.check(document)));
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private checkUnder(changed: Uri): void {
    const prefix = changed.toString();
    for (const document of workspace.textDocuments) {
      if (document.uri.toString().startsWith(prefix) && isCandidate(document)) {
        void this.check(document);
      }
    }
  }

  private async check(document: TextDocument): Promise<void> {
    const hasNoFile = !document.isUntitled && (await isAbsent(document.uri));
    const isGone = hasNoFile && !document.isDirty;
    if (document.isClosed || isGone === this.withheld.has(document)) return;
    await (isGone ? this.close(document) : this.open(document));
  }

  private async open(document: TextDocument): Promise<void> {
    this.withheld.delete(document);
    const client = this.running();
    await client?.sendNotification(
      DidOpenTextDocumentNotification.type,
      client.code2ProtocolConverter.asOpenTextDocumentParams(document),
    );
  }

  private async close(document: TextDocument): Promise<void> {
    this.withheld.add(document);
    const client = this.running();
    await client?.sendNotification(
      DidCloseTextDocumentNotification.type,
      client.code2ProtocolConverter.asCloseTextDocumentParams(document),
    );
  }
}
