import {
  commands,
  Position,
  ProgressLocation,
  Range,
  Selection,
  type TextEditor,
  Uri,
  window,
  workspace,
} from "vscode";
import * as protocol from "./protocol";
import type { Platform, Server } from "./server";

const scopes: { label: protocol.Scope; detail: string }[] = [
  { label: "global", detail: "The daemon's main config, or a copy of it" },
  { label: "project", detail: "A repository's own harness.toml" },
  { label: "drop-in", detail: "One of the files in the main config's drop-in directory" },
];

export async function chooseScope(server: Server): Promise<void> {
  const { document } = activeEditor();
  const choice = await window.showQuickPick(scopes, {
    placeHolder: "Which kind of file is this? The answer is kept in a comment in the file.",
  });
  if (!choice) return;
  const edit = await server.ask(protocol.declareScope, document, { scope: choice.label });
  const client = await server.running();
  if (client) await workspace.applyEdit(await client.protocol2CodeConverter.asWorkspaceEdit(edit));
}

/** Pins the harness at the cursor, or else one that the user picks. */
export async function addPin(server: Server): Promise<void> {
  const editor = activeEditor();
  const { document } = editor;
  if (!(await offersPin(editor))) {
    const described = await server.ask(protocol.describe, document, {});
    const choices = (described?.harnesses ?? [])
      .filter(
        ({ uri, model_pin }) => !model_pin && Uri.parse(uri).toString() === document.uri.toString(),
      )
      .map(({ name, harness, range }) => ({ label: name, description: harness, range }));
    if (choices.length === 0) {
      void window.showInformationMessage("This file has no harness without a pin.");
      return;
    }
    const choice = await window.showQuickPick(choices, {
      placeHolder: "Which harness gets a pin?",
    });
    if (!choice) return;
    const header = new Position(choice.range.start.line, choice.range.start.character);
    editor.selection = new Selection(header, header);
    editor.revealRange(new Range(header, header));
    if (!(await offersPin(editor))) {
      throw new Error("That harness cannot take a pin. Hover over its kind to see why.");
    }
  }
  await commands.executeCommand("editor.action.codeAction", {
    kind: protocol.addPinKind,
    apply: "ifSingle",
  });
}

export async function updateCatalog(server: Server, platform: Platform): Promise<void> {
  const result = await window.withProgress(
    { location: ProgressLocation.Notification, title: "Updating the model catalog…" },
    () => platform.updateCatalog(),
  );
  await server.restart();
  void window.showInformationMessage(result);
}

async function offersPin({ document, selection }: TextEditor): Promise<boolean> {
  const actions = await commands.executeCommand<unknown[]>(
    "vscode.executeCodeActionProvider",
    document.uri,
    selection,
    protocol.addPinKind,
  );
  return actions.length > 0;
}

function activeEditor(): TextEditor {
  if (!window.activeTextEditor) throw new Error("Open a harness config first.");
  return window.activeTextEditor;
}
