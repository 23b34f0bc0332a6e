import { commands, MarkdownString, StatusBarAlignment, ThemeColor, window } from "vscode";
import { adopt, isCandidate } from "./documents";
import * as protocol from "./protocol";
import { messageOf, type Server } from "./server";

const settleMilliseconds = 50;

/** Follows the visible editors: marks the configs among them, and describes the active one. */
export class StatusItem {
  private readonly item = window.createStatusBarItem("status", StatusBarAlignment.Right, 100);
  private timer: ReturnType<typeof setTimeout> | undefined;
  private updates = Promise.resolve();

  constructor(private readonly server: Server) {
    this.item.name = "pin-lsp";
  }

  /** A burst of calls makes one update, and updates never overtake each other. */
  refresh(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.updates = this.updates
        .then(() => this.update())
        .catch((error) => this.server.log.warn(messageOf(error)));
    }, settleMilliseconds);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.item.dispose();
  }

  private async update(): Promise<void> {
    const visible = window.visibleTextEditors.map(({ document }) => document).filter(isCandidate);
    const active = visible.find((document) => document === window.activeTextEditor?.document);
    const stopped = visible.length > 0 && !(await this.server.running())?.isRunning();
    let status: protocol.Status | undefined;
    for (const document of stopped ? [] : visible) {
      const answer = await this.server.ask(protocol.status, document, {});
      if (!answer || answer.ownership === "foreign") continue;
      if (document === active && answer.ownership === "ours") status = answer;
      await adopt(document);
    }

    await commands.executeCommand("setContext", "pin-lsp.inToml", active !== undefined);
    await commands.executeCommand("setContext", "pin-lsp.inConfig", status !== undefined);
    if (status) this.showStatus(status);
    else if (active && stopped) this.showStopped();
    else this.item.hide();
  }

  private showStatus(status: protocol.Status): void {
    const age = status.catalogStale ? ", too old to be sure of newer models" : "";
    const tooltip = new MarkdownString()
      .appendText(`Checked as ${status.scope} because ${status.scopeReason}.`)
      .appendMarkdown(" [Choose the scope](command:pin-lsp.chooseScope)\n\n")
      .appendText(`The model catalog is from ${status.catalogDate}${age}.`)
      .appendMarkdown(" [Update it](command:pin-lsp.updateCatalog)\n\n")
      .appendText(`pin-lsp ${status.version}`);
    tooltip.isTrusted = { enabledCommands: ["pin-lsp.chooseScope", "pin-lsp.updateCatalog"] };
    const stale = status.catalogStale ? " $(history)" : "";
    this.item.text = `$(pinned) ${status.scope} · catalog ${status.catalogDate}${stale}`;
    this.item.tooltip = tooltip;
    this.item.command = "pin-lsp.chooseScope";
    this.item.backgroundColor = undefined;
    this.item.show();
  }

  private showStopped(): void {
    this.item.text = "$(error) pin-lsp is not running";
    this.item.tooltip = "Harness configs are not being checked. Click to start the server.";
    this.item.command = "pin-lsp.restart";
    this.item.backgroundColor = new ThemeColor("statusBarItem.errorBackground");
    this.item.show();
  }
}
