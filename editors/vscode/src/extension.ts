import { commands, type ExtensionContext, window, workspace } from "vscode";
import { addPin, chooseScope, updateCatalog } from "./commands";
import { isCandidate } from "./documents";
import { messageOf, type Platform, Server, section } from "./server";
import { StatusItem } from "./status";

let active: Server | undefined;

export function activateOn(platform: Platform, context: ExtensionContext): void {
  const server = new Server(platform);
  const status = new StatusItem(server);
  active = server;

  const command = (name: string, run: () => unknown) =>
    commands.registerCommand(`${section}.${name}`, async () => {
      try {
        await run();
      } catch (error) {
        void window.showErrorMessage(messageOf(error));
      }
    });

  context.subscriptions.push(
    status,
    command("chooseScope", () => chooseScope(server)),
    command("addPin", () => addPin(server)),
    command("updateCatalog", () => updateCatalog(server, platform)),
    command("restart", () => server.restart()),
    command("showLog", () => server.log.show()),
    server.onDidChange(() => status.refresh()),
    window.onDidChangeActiveTextEditor(() => status.refresh()),
    window.onDidChangeVisibleTextEditors(() => status.refresh()),
    workspace.onDidOpenTextDocument(() => status.refresh()),
    workspace.onDidChangeTextDocument(({ document }) => {
      if (isCandidate(document)) status.refresh();
    }),
    workspace.onDidChangeConfiguration(async (event) => {
      if (event.affectsConfiguration(`${section}.serverPath`)) await server.restart();
      else if (event.affectsConfiguration(section)) status.refresh();
    }),
  );
  status.refresh();
}

export async function deactivate(): Promise<void> {
  await active?.stop();
}
