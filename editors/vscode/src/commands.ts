import {
  commands,
  Position,
  ProgressLocation,
  type Range,
  Selection,
  type TextDocument,
  type TextEditor,
  Uri,
  window,
  workspace,
} from "vscode";
import { type CodeAction, CodeActionContext, CodeActionRequest } from "vscode-languageclient";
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
  let offer = await pinOffer(server, editor.document, editor.selection);
  if (!offer) {
    const choices = await harnessesToPin(server, editor.document);
    if (choices.length === 0) {
      void window.showInformationMessage("No harness in this file lacks a pin.");
      return;
    }
    const choice = await window.showQuickPick(choices, {
      placeHolder: "Which harness gets a pin?",
    });
    if (!choice) return;
    editor.selection = new Selection(choice.header, choice.header);
    editor.revealRange(editor.selection);
    offer = await pinOffer(server, editor.document, editor.selection);
  }
  if (offer?.disabled) throw new Error(offer.disabled.reason);
  // Even a single offer is shown first, since its title says what the edit costs.
  await commands.executeCommand("editor.action.codeAction", {
    kind: protocol.addPinKind,
    apply: "never",
  });
}

async function harnessesToPin(server: Server, document: TextDocument) {
  const described = await server.ask(protocol.describe, document, {});
  return (described?.harnesses ?? [])
    .filter(({ uri }) => Uri.parse(uri).toString() === document.uri.toString())
    .filter(({ model_pin }) => !model_pin)
    .map(({ name, harness, range }) => ({
      label: name,
      description: harness,
      header: new Position(range.start.line, range.start.character),
    }));
}

/** The first pin on offer. For a harness that can get none, it is disabled and has the reason. */
async function pinOffer(server: Server, document: TextDocument, at: Range) {
  const client = await server.connected();
  const range = client.code2ProtocolConverter.asRange(at);
  const context = CodeActionContext.create([], [protocol.addPinKind]);
  const actions = await server.ask(CodeActionRequest.type, document, { range, context });
  // CodeAction.is would pass over a disabled one, since that has no edit.
  return actions?.find((action): action is CodeAction => "kind" in action);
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
