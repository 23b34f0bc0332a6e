import { commands, EventEmitter, env, type TextDocument, window, workspace } from "vscode";
import {
  type BaseLanguageClient,
  type LanguageClientOptions,
  type RequestType,
  RevealOutputChannelOn,
} from "vscode-languageclient";
import { Buffers } from "./buffers";
import { withFewerCapabilities } from "./capabilities";
import { candidates } from "./documents";
import { Faults } from "./faults";
import { provideCompletionItem } from "./proposals";
import * as protocol from "./protocol";

export const section = "pin-lsp";

/** What differs between the desktop and the web. Errors carry a message for the user. */
export interface Platform {
  createClient(options: LanguageClientOptions): Promise<BaseLanguageClient>;
  /** Returns a line that tells the result. */
  updateCatalog(cancelled: AbortSignal): Promise<string>;
}

export type Outage = "is not running" | "does not answer";

/** A message may quote a file, and VS Code would make a link of `[text](target)`. */
export function messageOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message.replaceAll("](", "] (");
}

/** The language server's life: started on first need, and replaced on a restart. */
export class Server {
  readonly log = window.createOutputChannel(section, { log: true });
  private readonly changed = new EventEmitter<void>();
  /** Fires when an answer that the server gave may no longer hold. */
  readonly onDidChange = this.changed.event;
  /** Resolves to undefined if the server could not start. */
  private client: Promise<BaseLanguageClient | undefined> | undefined;
  /** The client that was made last, which may still be starting. */
  private latest: BaseLanguageClient | undefined;
  private readonly buffers = new Buffers(() => (this.isRunning() ? this.latest : undefined));
  private readonly faults = new Faults(this.log, () => this.changed.fire());
  /** Why the last start failed, until the user has been told. */
  private untoldFailure: string | undefined;
  /** Whether the window has had a config. Any TOML file starts the server, but need not hear of its failure. */
  private isNeeded = false;

  constructor(private readonly platform: Platform) {}

  running(): Promise<BaseLanguageClient | undefined> {
    this.client ??= this.start();
    return this.client;
  }

  isRunning(): boolean {
    return this.latest?.isRunning() ?? false;
  }

  /** Like `running`, for work that cannot go on without the server. */
  async connected(): Promise<BaseLanguageClient> {
    const client = await this.running();
    if (client?.isRunning()) return client;
    throw new Error("The server is not running. Run “pin-lsp: Restart the Server”.");
  }

  /** Starts the server for a config. From now on, the user is told when it fails. */
  async need(): Promise<void> {
    if (this.isNeeded) return;
    this.isNeeded = true;
    await this.running();
    this.changed.fire();
    void this.tellFailure();
  }

  /** Why the window's configs are not being checked, if that is so. */
  async outage(): Promise<Outage | undefined> {
    if (!this.isNeeded) return undefined;
    const client = await this.running();
    if (!client?.isRunning()) return "is not running";
    return this.faults.isUnanswered ? "does not answer" : undefined;
  }

  /** Starts the server again at the user's wish. */
  async restart(): Promise<void> {
    this.isNeeded = true;
    await this.replace();
  }

  /** Has a new program or catalog take effect. A server that was never started stays so. */
  async reload(): Promise<void> {
    if (this.client) await this.replace();
  }

  /** Has the server look at the disk and the catalog again. */
  async rescan(): Promise<void> {
    const client = await this.client;
    if (!client?.isRunning()) return;
    await this.buffers.checkAll();
    await client.sendNotification(protocol.rescan);
    this.changed.fire();
  }

  private async tellFailure(): Promise<void> {
    const message = this.untoldFailure;
    if (!message) return;
    this.untoldFailure = undefined;
    const choice = await window.showErrorMessage(message, "Open Settings", "Try Again");
    if (choice === "Try Again") await this.restart();
    if (choice === "Open Settings") {
      // A remote window lists a machine's settings only on its Remote tab.
      const page = env.remoteName ? "openRemoteSettings" : "openGlobalSettings";
      await commands.executeCommand(`workbench.action.${page}`, { query: `${section}.serverPath` });
    }
  }

  async stop(): Promise<void> {
    const client = await this.client;
    await client?.dispose().catch((error) => this.log.warn(messageOf(error)));
  }

  dispose(): void {
    this.buffers.dispose();
  }

  async ask<Params, Result>(
    type: RequestType<Params & { textDocument: { uri: string } }, Result, void>,
    document: TextDocument,
    params: Params,
  ): Promise<Result> {
    const client = await this.connected();
    const textDocument = client.code2ProtocolConverter.asTextDocumentIdentifier(document);
    return client.sendRequest(type.method, { ...params, textDocument });
  }

  private async replace(): Promise<void> {
    this.client = this.stop().then(() => this.start());
    await this.client;
    this.changed.fire();
    if (this.isNeeded) void this.tellFailure();
  }

  private async start(): Promise<BaseLanguageClient | undefined> {
    this.untoldFailure = undefined;
    try {
      const client = await this.platform.createClient(this.options());
      this.latest = client;
      client.registerFeature(withFewerCapabilities);
      this.faults.follow(client);
      client.onDidChangeState(() => this.changed.fire());
      await client.start();
      this.log.info(`Started pin-lsp ${client.initializeResult?.serverInfo?.version}`);
      return client;
    } catch (error) {
      this.untoldFailure = `pin-lsp could not start: ${messageOf(error)}`;
      this.log.error(this.untoldFailure);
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
        ...this.buffers.middleware,
        sendRequest: this.faults.sendRequest,
        provideCompletionItem,
        handleDiagnostics: (uri, diagnostics, next) => {
          next(uri, diagnostics);
          if (diagnostics.length > 0) this.isNeeded = true;
          this.changed.fire();
        },
      },
    };
  }
}
