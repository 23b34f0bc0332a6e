import { MarkdownString, StatusBarAlignment, ThemeColor, window } from "vscode";
import type { Status } from "./protocol";
import type { Outage } from "./server";

/** The status bar's item, which describes the active file. */
export class StatusItem {
  private readonly item = window.createStatusBarItem("status", StatusBarAlignment.Right, 100);

  constructor() {
    this.item.name = "pin-lsp";
  }

  show(status: Status): void {
    const parts = [status.scope || "pin-lsp"];
    if (status.skipped?.length) parts.push("partly checked");
    parts.push(`catalog ${status.catalogDate}${status.catalogStale ? " $(history)" : ""}`);
    this.item.text = `$(pinned) ${parts.join(" · ")}`;
    this.item.tooltip = tooltipOf(status);
    this.item.command = status.scope ? "pin-lsp.chooseScope" : undefined;
    this.item.backgroundColor = undefined;
    this.item.show();
  }

  showOutage(outage: Outage): void {
    this.item.text = `$(error) pin-lsp ${outage}`;
    this.item.tooltip = "Harness configs are not being checked. Click to restart the server.";
    this.item.command = "pin-lsp.restart";
    this.item.backgroundColor = new ThemeColor("statusBarItem.errorBackground");
    this.item.show();
  }

  hide(): void {
    this.item.hide();
  }

  dispose(): void {
    this.item.dispose();
  }
}

function tooltipOf(status: Status): MarkdownString {
  const tooltip = new MarkdownString();
  tooltip.isTrusted = { enabledCommands: ["pin-lsp.chooseScope", "pin-lsp.updateCatalog"] };
  if (status.scope) {
    tooltip
      .appendText(`Checked as ${status.scope} because ${status.scopeReason}.`)
      .appendMarkdown(" [Choose the scope](command:pin-lsp.chooseScope)\n\n");
  }
  for (const sentence of status.skipped ?? []) tooltip.appendText(sentence).appendMarkdown("\n\n");
  const age = status.catalogStale ? ", too old to be sure of newer models" : "";
  tooltip
    .appendText(`The model catalog is from ${status.catalogDate}${age}.`)
    .appendMarkdown(" [Update it](command:pin-lsp.updateCatalog)\n\n")
    .appendText(`pin-lsp ${status.version}`);
  // `appendText` makes every space a no-break one, so that lines would break inside words.
  tooltip.value = tooltip.value.replaceAll("&nbsp;", " ");
  return tooltip;
}
