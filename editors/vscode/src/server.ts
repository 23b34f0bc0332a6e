import { commands, EventEmitter, type TextDocument, window, workspace } from "vscode";
import {
  type BaseLanguageClient,
  type LanguageClientOptions,
  type RequestType,
  RevealOutputChannelOn,
} from "vscode-languageclient";
import { candidates } from "./documents";

export const section = "pin-lsp";

/** What differs between the desktop and the web. Errors carry a message for the user. */
export interface Platform {
  createClient(options: LanguageClientOptions): Promise<BaseLanguageClient>;
  /** Returns a line that tells the result. */
  updateCatalog(): Promise<string>;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The language server's life: started on first need, and replaced on a restart. */
export class Server {
  readonly log = window.createOutputChannel(section, { log: true });
  private readonly changed = new EventEmitter<void>();
  /** Fires when an answer that the server gave may no longer hold. */
  readonly onDidChange = this.changed.event;
  /** Resolves to undefined if the server could not start. */
  private client: Promise<BaseLanguageClient | undefined> | undefined;

  constructor(private readonly platform: Platform) {}

  running(): Promise<BaseLanguageClient | undefined> {
    this.client ??= this.start();
    return this.client;
  }

  async restart(): Promise<void> {
    this.client = this.stop().then(() => this.start());
    await this.client;
    this.changed.fire();
  }

  async stop(): Promise<void> {
    const client = await this.client;
    await client?.dispose().catch((error) => this.log.warn(messageOf(error)));
  }

  async ask<Params, Result>(
    type: RequestType<Params & { textDocument: { uri: string } }, Result, void>,
    document: TextDocument,
    params: Params,
  ): Promise<Result> {
    const client = await this.running();
    if (!client) throw new Error("The server is not running. Run “pin-lsp: Restart the Server”.");
    const textDocument = client.code2ProtocolConverter.asTextDocumentIdentifier(document);
    return client.sendRequest(type.method, { ...params, textDocument });
  }

  private async start(): Promise<BaseLanguageClient | undefined> {
    try {
      const client = await this.platform.createClient(this.options());
      client.onDidChangeState(() => this.changed.fire());
      await client.start();
      this.log.info(`Started pin-lsp ${client.initializeResult?.serverInfo?.version}`);
      return client;
    } catch (error) {
      void this.explainFailure(messageOf(error));
      return undefined;
    }
  }

  private options(): LanguageClientOptions {
    return {
      documentSelector: candidates(),
      outputChannel: this.log,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      initializationFailedHandler: () => false, // start() reports it
      synchronize: { configurationSection: section },
      initializationOptions: () => ({
        // Settings are proxies, which cannot be posted to a worker.
        ...JSON.parse(JSON.stringify(workspace.getConfiguration().get(section))),
        timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      }),
      middleware: {
        handleDiagnostics: (uri, diagnostics, next) => {
          next(uri, diagnostics);
          this.changed.fire();
        },
      },
    };
  }

  private async explainFailure(reason: string): Promise<void> {
    const message = `pin-lsp could not start: ${reason}`;
    this.log.error(message);
    const choice = await window.showErrorMessage(message, "Open Settings", "Try Again");
    if (choice === "Try Again") await this.restart();
    if (choice === "Open Settings") {
      await commands.executeCommand("workbench.action.openSettings", `${section}.serverPath`);
    }
  }
}
