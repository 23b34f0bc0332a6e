import { commands, type ExtensionContext, window, workspace } from "vscode";
import { addPin, chooseScope, updateCatalog } from "./commands";
import { isCandidate } from "./documents";
import { onMissedChanges, startForFolders } from "./folders";
import { OpenFiles } from "./open-files";
import { proposeInString } from "./proposals";
import { messageOf, type Platform, Server, section } from "./server";

let active: Server | undefined;

export function activateOn(platform: Platform, context: ExtensionContext): void {
  const server = new Server(platform);
  const open = new OpenFiles(server);
  active = server;

  const command = (name: string, run: () => unknown) =>
    commands.registerCommand(`${section}.${name}`, async () => {
      try {
        await run();
      } catch (error) {
        // With no button, VS Code shows only the first line.
        void window.showErrorMessage(`${section}: ${messageOf(error)}`, "OK");
      }
    });

  context.subscriptions.push(
    server,
    open,
    command("chooseScope", () => chooseScope(server)),
    command("addPin", () => addPin(server)),
    command("updateCatalog", () => updateCatalog(server, platform)),
    command("restart", () => server.restart()),
    command("showLog", () => server.log.show()),
    startForFolders(server),
    onMissedChanges(() => server.rescan()),
    server.onDidChange(() => open.refresh()),
    window.onDidChangeActiveTextEditor(() => open.refresh()),
    window.onDidChangeVisibleTextEditors(() => open.refresh()),
    workspace.onDidOpenTextDocument(() => open.refresh()),
    workspace.onDidChangeTextDocument(async (event) => {
      if (!isCandidate(event.document)) return;
      open.refresh();
      const client = open.isConfig(event.document) ? await server.running() : undefined;
      if (client?.isRunning()) await proposeInString(client, event);
    }),
    workspace.onDidChangeConfiguration(async (event) => {
      if (event.affectsConfiguration(`${section}.serverPath`)) await server.reload();
      else if (event.affectsConfiguration(section)) open.refresh();
    }),
  );
  open.refresh();
}

export async function deactivate(): Promise<void> {
  await active?.stop();
}
