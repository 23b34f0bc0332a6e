import { commands, type ExtensionContext, window, workspace } from "vscode";
import { addPin, chooseScope, updateCatalog } from "./commands";
import { isCandidate } from "./documents";
import { onConfigInFolders } from "./folders";
import { proposeInString } from "./proposals";
import { messageOf, type Platform, Server, section } from "./server";
import { VisibleFiles } from "./visible";

let active: Server | undefined;

export function activateOn(platform: Platform, context: ExtensionContext): void {
  const server = new Server(platform);
  const visible = new VisibleFiles(server);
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
    server,
    visible,
    command("chooseScope", () => chooseScope(server)),
    command("addPin", () => addPin(server)),
    command("updateCatalog", () => updateCatalog(server, platform)),
    command("restart", () => server.restart()),
    command("showLog", () => server.log.show()),
    onConfigInFolders(async () => {
      await server.running();
      await server.tellFailure();
    }),
    server.onDidChange(() => visible.refresh()),
    window.onDidChangeActiveTextEditor(() => visible.refresh()),
    window.onDidChangeVisibleTextEditors(() => visible.refresh()),
    workspace.onDidOpenTextDocument(() => visible.refresh()),
    workspace.onDidChangeTextDocument(async (event) => {
      if (!isCandidate(event.document)) return;
      visible.refresh();
      const client = visible.isConfig(event.document) ? await server.running() : undefined;
      if (client?.isRunning()) await proposeInString(client, event);
    }),
    workspace.onDidChangeConfiguration(async (event) => {
      if (event.affectsConfiguration(`${section}.serverPath`)) await server.reload();
      else if (event.affectsConfiguration(section)) visible.refresh();
    }),
  );
  visible.refresh();
}

export async function deactivate(): Promise<void> {
  await active?.stop();
}
