import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  completionStatus,
  currentCompletions,
  hasNextSnippetField,
  insertCompletionText,
  pickedCompletion,
  selectedCompletionIndex,
  setSelectedCompletion,
} from "@codemirror/autocomplete";
import { LSPPlugin } from "@codemirror/lsp-client";
import { type Extension, Prec, type Text } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-protocol";
import { client, request } from "../server/connection";
import { headerKind } from "../server/protocol";
import { asOneStep } from "./history";
import { toChanges, toPosition, toSpan } from "./positions";
import { insertSnippet, snippetKeys } from "./snippets";
import { adoptClosers } from "./typing";

const snippetFormat = 2;

/** The proposals that the user asked for or typed a part of. Only these may be selected unasked. */
const wanted = new WeakSet<Completion>();

const selectWanted = EditorView.updateListener.of(({ view }) => {
  const [best] = currentCompletions(view.state);
  if (best && wanted.has(best) && selectedCompletionIndex(view.state) === null)
    view.dispatch({ effects: setSelectedCompletion(0) });
});

/**
 * The client library's own source gives every item the first one's range, matches against text
 * past the cursor, and drops a snippet's additional edits, so this one stands in for it.
 */
export function serverCompletion(): Extension {
  return [
    Prec.highest(keymap.of([{ key: "Tab", run: acceptCompletion }])),
    autocompletion({
      override: [complete],
      icons: false,
      selectOnOpen: false,
      // Nothing is selected by surprise, so a quick Enter means what it says.
      interactionDelay: 0,
      activateOnTypingDelay: 20,
      // CodeMirror has no choices within a snippet, so the server is asked for the first field's.
      activateOnCompletion: ({ type }) => type === "choice",
    }),
    selectWanted,
    snippetKeys,
    // This lets a test wait until it is known that there are no proposals.
    EditorView.editorAttributes.of(({ state }) =>
      completionStatus(state) === "pending" ? { "data-completing": "" } : null,
    ),
  ];
}

async function complete({
  view,
  state,
  pos,
  explicit,
}: CompletionContext): Promise<CompletionResult | null> {
  const { doc } = state;
  const plugin = view && LSPPlugin.get(view);
  if (!plugin || !(explicit || invitesCompletion(doc.sliceString(doc.lineAt(pos).from, pos))))
    return null;
  const reply = await request("textDocument/completion", {
    textDocument: { uri: plugin.uri },
    position: toPosition(doc, pos),
  });
  // A header would replace more than the snippet's field that is being filled in.
  const offersHeaders = explicit || !hasNextSnippetField(state);
  const items = (Array.isArray(reply) ? reply : (reply?.items ?? [])).filter(
    ({ kind }) => offersHeaders || kind !== headerKind,
  );
  // Selected text is a snippet's placeholder, which the user did not type.
  const typedOf = (item: lsp.CompletionItem) =>
    doc.sliceString(replaced(doc, item, pos).from, state.selection.main.from);
  const isTyped = (item: lsp.CompletionItem) =>
    item.textEdit?.newText.replace(/["'\]]+$/, "") === typedOf(item);
  // What is typed in full stays, so no proposal may take the Enter or Tab that follows it.
  const isFinished = items.some(isTyped);
  if (!explicit && isFinished && pos === doc.lineAt(pos).to) return null;
  const from = Math.min(pos, ...items.map((item) => replaced(doc, item, pos).from));
  const options = items.map((item): Completion => {
    const { documentation } = item;
    const option: Completion = {
      label: doc.sliceString(from, replaced(doc, item, pos).from) + (item.filterText ?? item.label),
      displayLabel: item.label,
      detail: item.detail,
      type: item.textEdit?.newText.includes("${1|") ? "choice" : undefined,
      sortText: item.sortText,
      info: documentation ? () => renderDocumentation(plugin.docToHTML(documentation)) : undefined,
      apply(target, completion) {
        // The list stays on show until the answer for a newer text comes, but its ranges are old.
        if (target.state.doc === doc) asOneStep(() => insert(target, completion, item, pos));
      },
    };
    const isBegun = !isFinished && /[^\s"'[{]/.test(typedOf(item));
    if (explicit || isBegun) wanted.add(option);
    return option;
  });
  return { from, options, getMatch: matchInDisplayLabel };
}

function invitesCompletion(lineSoFar: string): boolean {
  const triggers = client.serverCapabilities?.completionProvider?.triggerCharacters ?? [];
  return /[\w-]/.test(lineSoFar.slice(-1)) || triggers.includes(lineSoFar.trimEnd().slice(-1));
}

function replaced(doc: Text, { textEdit }: lsp.CompletionItem, cursor: number) {
  return textEdit && "range" in textEdit
    ? toSpan(doc, textEdit.range)
    : { from: cursor, to: cursor };
}

function insert(
  view: EditorView,
  completion: Completion,
  item: lsp.CompletionItem,
  cursor: number,
): void {
  const span = replaced(view.state.doc, item, cursor);
  const elsewhere = view.state.changes(toChanges(view.state.doc, item.additionalTextEdits ?? []));
  if (!elsewhere.empty) view.dispatch({ changes: elsewhere, userEvent: "input.complete" });
  const from = elsewhere.mapPos(span.from, -1);
  let to = from + span.to - span.from;
  let text = item.textEdit?.newText ?? item.label;
  // The cursor belongs after a header, also where its bracket was there already.
  while (item.kind === headerKind && view.state.sliceDoc(to, to + 1) === "]") {
    text += "]";
    to++;
  }
  if (item.insertTextFormat === snippetFormat) {
    insertSnippet(view, completion, text, { from, to });
  } else {
    view.dispatch({
      ...insertCompletionText(view.state, text, from, to),
      annotations: pickedCompletion.of(completion),
    });
  }
  adoptClosers(view);
}

function matchInDisplayLabel(
  { label, displayLabel = label }: Completion,
  matched: readonly number[] = [],
) {
  const shift = label.indexOf(displayLabel);
  return shift < 0
    ? []
    : matched.map((offset) => Math.max(0, Math.min(displayLabel.length, offset - shift)));
}

function renderDocumentation(sanitizedHtml: string): HTMLElement {
  const element = document.createElement("div");
  element.innerHTML = sanitizedHtml;
  return element;
}
