import { commands, type TextDocument, window } from "vscode";
import { adopt, isCandidate, looksLikeConfig } from "./documents";
import { Formatting } from "./formatting";
import * as protocol from "./protocol";
import { Refresher } from "./refresher";
import { messageOf, type Server } from "./server";
import { StatusItem } from "./status";

/** Asks the server which of the visible files are its own, and has VS Code treat them so. */
export class VisibleFiles {
  private readonly item = new StatusItem();
  private readonly formatting: Formatting;
  private readonly refresher = new Refresher(
    () => this.update(),
    (error) => this.server.log.warn(messageOf(error)),
  );
  /** What the server last said of each document that has been visible. */
  private readonly ownerships = new WeakMap<TextDocument, protocol.Ownership>();

  constructor(private readonly server: Server) {
    this.formatting = new Formatting(server);
  }

  refresh(): void {
    this.refresher.soon();
  }

  isConfig(document: TextDocument): boolean {
    const ownership = this.ownerships.get(document);
    return ownership ? ownership === "ours" : looksLikeConfig(document);
  }

  dispose(): void {
    this.refresher.dispose();
    this.formatting.dispose();
    this.item.dispose();
  }

  private async update(): Promise<void> {
    const visible = window.visibleTextEditors.map(({ document }) => document).filter(isCandidate);
    const active = visible.find((document) => document === window.activeTextEditor?.document);
    const stopped = visible.length > 0 && !(await this.server.running())?.isRunning();
    let status: protocol.Status | undefined;
    for (const document of stopped ? [] : visible) {
      const answer = await this.server.ask(protocol.status, document, {});
      if (!answer) continue;
      if (document === active && answer.ownership === "ours") status = answer;
      await this.treatAs(document, answer.ownership);
    }

    // The settings file and a package's manifest have no scope, and no harnesses of the config.
    const takesScope = active !== undefined && status?.scope !== "";
    await commands.executeCommand("setContext", "pin-lsp.inToml", takesScope);
    await commands.executeCommand("setContext", "pin-lsp.inConfig", Boolean(status?.scope));
    if (status) {
      this.item.show(status);
    } else if (active && stopped && this.isConfig(active)) {
      this.item.showStopped();
      void this.server.tellFailure();
    } else {
      this.item.hide();
    }
  }

  private async treatAs(document: TextDocument, ownership: protocol.Ownership): Promise<void> {
    this.ownerships.set(document, ownership);
    await adopt(document, ownership);
    if (ownership === "ours") this.formatting.offer(document);
    else this.formatting.withdraw(document);
  }
}
