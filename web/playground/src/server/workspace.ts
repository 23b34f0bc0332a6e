import { LSPPlugin, Workspace, type WorkspaceFile } from "@codemirror/lsp-client";
import type { EditorView } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-protocol";
import { exactText } from "../editor/line-endings";
import type { Folder } from "./protocol";

export interface OpenFile extends WorkspaceFile {
  view: EditorView;
}

/**
 * Keeps the server's documents in step with the editors. It sends the text itself, because the
 * client library would turn every line ending into LF, and the checker must see the real ones.
 */
export class ExactWorkspace extends Workspace {
  files: OpenFile[] = [];
  /** The latest diagnostics of each file that has any, open or not. */
  readonly diagnostics = new Map<string, lsp.Diagnostic[]>();
  private readonly folders = new Map<string, Folder>();
  private online = false;
  private settings: object = {};
  // One counter for all files, so that late diagnostics for a closed file never fit its successor.
  private lastVersion = 0;

  override getFile(uri: string): OpenFile | null {
    return this.files.find((file) => file.uri === uri) ?? null;
  }

  configure(settings: object): void {
    this.settings = settings;
    this.notify("workspace/didChangeConfiguration", { settings: { "pin-lsp": settings } });
  }

  /** Gives the server a folder, in place of the one that was given under the same name. */
  supply(name: string, folder: Folder): void {
    if (this.folders.get(name)?.uri !== folder.uri) this.withdraw(name);
    this.folders.set(name, folder);
    this.notify("pin/folder", folder);
  }

  withdraw(name: string): void {
    const uri = this.folders.get(name)?.uri;
    if (!uri) return;
    this.folders.delete(name);
    const event = { added: [], removed: [{ uri, name }] };
    this.notify("workspace/didChangeWorkspaceFolders", { event });
  }

  openFile(uri: string, languageId: string, view: EditorView): void {
    const file = {
      uri,
      languageId,
      view,
      version: 0,
      doc: view.state.doc,
      getView: () => view,
    };
    this.files.push(file);
    this.sendOpen(file);
  }

  closeFile(uri: string): void {
    this.files = this.files.filter((file) => file.uri !== uri);
    this.notify("textDocument/didClose", { textDocument: { uri } });
  }

  syncFiles(): [] {
    for (const file of this.files) {
      if (file.doc === file.view.state.doc) continue;
      LSPPlugin.get(file.view)?.clear();
      const text = this.advance(file);
      this.notify("textDocument/didChange", {
        textDocument: { uri: file.uri, version: file.version },
        contentChanges: [{ text }],
      });
    }
    return [];
  }

  override connected(): void {
    this.online = true;
    this.diagnostics.clear();
    this.configure(this.settings);
    for (const folder of this.folders.values()) this.notify("pin/folder", folder);
    for (const file of this.files) {
      LSPPlugin.get(file.view)?.clear();
      this.sendOpen(file);
    }
  }

  override disconnected(): void {
    this.online = false;
  }

  private sendOpen(file: OpenFile): void {
    const text = this.advance(file);
    const { uri, languageId, version } = file;
    this.notify("textDocument/didOpen", { textDocument: { uri, languageId, version, text } });
  }

  /** Makes the editor's text the file's next version, and returns it. */
  private advance(file: OpenFile): string {
    file.doc = file.view.state.doc;
    file.version = ++this.lastVersion;
    return exactText(file.view.state);
  }

  private notify(method: string, params: object): void {
    if (this.online) this.client.notification(method, params);
  }
}
