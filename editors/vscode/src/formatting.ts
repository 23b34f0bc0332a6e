import { type Disposable, languages, type TextDocument, workspace } from "vscode";
import { DocumentFormattingRequest } from "vscode-languageclient";
import type { Server } from "./server";

/** Offers to format each document that is known to be a config. */
export class Formatting {
  private readonly offers = new Map<TextDocument, Disposable>();
  private readonly closing = workspace.onDidCloseTextDocument((closed) => this.withdraw(closed));

  constructor(private readonly server: Server) {}

  offer(document: TextDocument): void {
    if (this.offers.has(document) || document.isClosed) return;
    const selector = { scheme: document.uri.scheme, pattern: document.uri.fsPath };
    const offer = languages.registerDocumentFormattingEditProvider(selector, {
      provideDocumentFormattingEdits: async (target, { tabSize, insertSpaces }) => {
        const options = { tabSize, insertSpaces };
        const edits = await this.server.ask(DocumentFormattingRequest.type, target, { options });
        const client = await this.server.connected();
        return client.protocol2CodeConverter.asTextEdits(edits);
      },
    });
    this.offers.set(document, offer);
  }

  withdraw(document: TextDocument): void {
    this.offers.get(document)?.dispose();
    this.offers.delete(document);
  }

  dispose(): void {
    this.closing.dispose();
    for (const document of this.offers.keys()) this.withdraw(document);
  }
}
