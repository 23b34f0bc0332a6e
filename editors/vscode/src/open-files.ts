import { commands, type TextDocument, window, workspace } from "vscode";
import { adopt, isCandidate, looksLikeConfig } from "./documents";
import { Formatting } from "./formatting";
import * as protocol from "./protocol";
import { Refresher } from "./refresher";
import { messageOf, type Server } from "./server";
import { StatusItem } from "./status";
import { Words } from "./words";

/** Asks the server which of the open files are its own, and has VS Code treat them so. */
export class OpenFiles {
  private readonly item = new StatusItem();
  private readonly words = new Words();
  private readonly formatting: Formatting;
  private readonly report = (error: unknown) => this.server.log.warn(messageOf(error));
  private readonly questions = new Refresher(() => this.askServer(), this.report);
  /** Apart from the questions, since one of those may never be answered. */
  private readonly display = new Refresher(() => this.showStatus(), this.report);
  /** What the server last said of each document. */
  private readonly statuses = new WeakMap<TextDocument, protocol.Status>();

  constructor(private readonly server: Server) {
    this.formatting = new Formatting(server);
  }

  refresh(): void {
    this.questions.soon();
    this.display.soon();
  }

  isConfig(document: TextDocument): boolean {
    const status = this.statuses.get(document);
    return status ? status.ownership === "ours" : looksLikeConfig(document);
  }

  dispose(): void {
    this.questions.dispose();
    this.display.dispose();
    this.formatting.dispose();
    this.words.dispose();
    this.item.dispose();
  }

  private async askServer(): Promise<void> {
    const visible = window.visibleTextEditors.map(({ document }) => document).filter(isCandidate);
    const isRunning = visible.length > 0 && (await this.server.running())?.isRunning();
    for (const document of isRunning ? visible : []) await this.ask(document);
    if (visible.some((document) => this.isConfig(document))) await this.server.need();
    await this.display.now();

    // An edit across files opens them with no editor, and a save must still format them.
    const unasked = workspace.textDocuments.filter((document) => !this.statuses.has(document));
    for (const document of unasked.filter(isCandidate)) {
      if (this.server.isRunning()) await this.ask(document);
    }
  }

  private async ask(document: TextDocument): Promise<void> {
    const status = await this.server.ask(protocol.status, document, {});
    if (!status) {
      this.statuses.delete(document);
      return;
    }
    this.statuses.set(document, status);
    await adopt(document, status.ownership);
    if (status.ownership === "ours") this.formatting.offer(document);
    else this.formatting.withdraw(document);
  }

  private async showStatus(): Promise<void> {
    const outage = await this.server.outage();
    const document = window.activeTextEditor?.document;
    const active = document && isCandidate(document) ? document : undefined;
    const answer = active && !outage ? this.statuses.get(active) : undefined;
    const status = answer?.ownership === "ours" ? answer : undefined;
    this.words.useIn(status && active);

    // The settings file and a package's manifest have no scope, and no harnesses of the config.
    const takesScope = active !== undefined && status?.scope !== "";
    await commands.executeCommand("setContext", "pin-lsp.inToml", takesScope);
    await commands.executeCommand("setContext", "pin-lsp.inConfig", Boolean(status?.scope));
    if (outage) this.item.showOutage(outage);
    else if (status) this.item.show(status);
    else this.item.hide();
  }
}
