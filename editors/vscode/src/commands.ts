import {
  commands,
  Position,
  ProgressLocation,
  Range,
  Selection,
  type TextDocument,
  type TextEditor,
  Uri,
  window,
  workspace,
} from "vscode";
import { CodeActionRequest } from "vscode-languageclient";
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
  const client = await server.connected();
  await workspace.applyEdit(await client.protocol2CodeConverter.asWorkspaceEdit(edit));
}

/** Pins the harness at the cursor, or else one that the user picks. */
export async function addPin(server: Server): Promise<void> {
  const editor = activeEditor();
  const { document, selection } = editor;
  if (!(await offersPin(server, document, selection))) {
    const choices = await harnessesToPin(server, document);
    if (choices.length === 0) {
      void window.showInformationMessage(
        "No harness in this file can take a new pin: each has one, or its client offers no route.",
      );
      return;
    }
    const choice = await window.showQuickPick(choices, {
      placeHolder: "Which harness gets a pin?",
    });
    if (!choice) return;
    editor.selection = new Selection(choice.header, choice.header);
    editor.revealRange(editor.selection);
  }
  await commands.executeCommand("editor.action.codeAction", {
    kind: protocol.addPinKind,
    apply: "ifSingle",
  });
}

async function harnessesToPin(server: Server, document: TextDocument) {
  const described = await server.ask(protocol.describe, document, {});
  const unpinned = (described?.harnesses ?? [])
    .filter(({ uri }) => Uri.parse(uri).toString() === document.uri.toString())
    .filter(({ model_pin }) => !model_pin)
    .map(({ name, harness, range }) => ({
      label: name,
      description: harness,
      header: new Position(range.start.line, range.start.character),
    }));
  const offered = await Promise.all(
    unpinned.map(({ header }) => offersPin(server, document, new Range(header, header))),
  );
  return unpinned.filter((_, index) => offered[index]);
}

async function offersPin(server: Server, document: TextDocument, at: Range): Promise<boolean> {
  const client = await server.connected();
  const convert = client.code2ProtocolConverter;
  const actions = await client.sendRequest(CodeActionRequest.type, {
    textDocument: convert.asTextDocumentIdentifier(document),
    range: convert.asRange(at),
    context: { diagnostics: [], only: [protocol.addPinKind] },
  });
  return actions !== null && actions.length > 0;
}

let isUpdatingCatalog = false;

export async function updateCatalog(server: Server, platform: Platform): Promise<void> {
  if (isUpdatingCatalog) {
    void window.showInformationMessage("The model catalog is already being updated.");
    return;
  }
  const cancelled = new AbortController();
  const title = "Updating the model catalog…";
  isUpdatingCatalog = true;
  try {
    const result = await window.withProgress(
      { location: ProgressLocation.Notification, title, cancellable: true },
      (_, token) => {
        token.onCancellationRequested(() => cancelled.abort());
        return platform.updateCatalog(cancelled.signal);
      },
    );
    await server.reload();
    void window.showInformationMessage(result);
  } catch (error) {
    if (!cancelled.signal.aborted) throw error;
  } finally {
    isUpdatingCatalog = false;
  }
}

function activeEditor(): TextEditor {
  if (!window.activeTextEditor) throw new Error("Open a harness config first.");
  return window.activeTextEditor;
}
