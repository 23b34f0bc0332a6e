import { Disposable, type DocumentSelector, languages, type TextDocument, workspace } from "vscode";
import { DocumentFormattingRequest } from "vscode-languageclient";
import { ownLanguages, tomlFiles } from "./documents";
import type { Server } from "./server";

/** A config is plain text until it is adopted, and no other extension formats these languages. */
const unclaimedLanguages = ["plaintext", ...ownLanguages];

/**
 * Offers to format configs. With two formatters on offer VS Code runs neither, so in another
 * extension's language the offer is made only for a document that is known to be a config.
 */
export class Formatting {
  private readonly offers = new Map<TextDocument, Disposable>();
  private readonly standing: Disposable;

  constructor(private readonly server: Server) {
    this.standing = Disposable.from(
      this.register([{ language: "plaintext", pattern: tomlFiles }, ...ownLanguages]),
      workspace.onDidCloseTextDocument((closed) => this.withdraw(closed)),
    );
  }

  offer(document: TextDocument): void {
    const { uri, languageId: language, isClosed } = document;
    if (this.offers.has(document) || isClosed || unclaimedLanguages.includes(language)) return;
    this.offers.set(document, this.register({ scheme: uri.scheme, pattern: uri.fsPath }));
  }

  withdraw(document: TextDocument): void {
    this.offers.get(document)?.dispose();
    this.offers.delete(document);
  }

  dispose(): void {
    this.standing.dispose();
    for (const document of this.offers.keys()) this.withdraw(document);
  }

  private register(selector: DocumentSelector): Disposable {
    return languages.registerDocumentFormattingEditProvider(selector, {
      provideDocumentFormattingEdits: async (target, { tabSize, insertSpaces }) => {
        const options = { tabSize, insertSpaces };
        const edits = await this.server.ask(DocumentFormattingRequest.type, target, { options });
        const client = await this.server.connected();
        return client.protocol2CodeConverter.asTextEdits(edits);
      },
    });
  }
}
