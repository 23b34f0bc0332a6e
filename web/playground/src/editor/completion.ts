import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  insertCompletionText,
  pickedCompletion,
  snippet,
} from "@codemirror/autocomplete";
import { LSPPlugin } from "@codemirror/lsp-client";
import { type Extension, Prec, type Text } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-protocol";
import { client, request } from "../server/connection";
import { toChanges, toPosition, toSpan } from "./positions";

const snippetFormat = 2;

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
      activateOnTypingDelay: 20,
      // CodeMirror has no choices within a snippet, so the server is asked for the first field's.
      activateOnCompletion: ({ type }) => type === "choice",
    }),
  ];
}

async function complete({
  view,
  state: { doc },
  pos,
  explicit,
}: CompletionContext): Promise<CompletionResult | null> {
  const plugin = view && LSPPlugin.get(view);
  if (!plugin || !(explicit || invitesCompletion(doc.sliceString(doc.lineAt(pos).from, pos))))
    return null;
  const reply = await request("textDocument/completion", {
    textDocument: { uri: plugin.uri },
    position: toPosition(doc, pos),
  });
  const items = Array.isArray(reply) ? reply : (reply?.items ?? []);
  const isTyped = (item: lsp.CompletionItem) =>
    item.textEdit?.newText === doc.sliceString(replaced(doc, item, pos).from, pos);
  // An open list would take the Enter that ends a finished line.
  if (!explicit && pos === doc.lineAt(pos).to && items.some(isTyped)) return null;
  const from = Math.min(pos, ...items.map((item) => replaced(doc, item, pos).from));
  const options = items.map((item): Completion => {
    const { documentation } = item;
    return {
      label: doc.sliceString(from, replaced(doc, item, pos).from) + (item.filterText ?? item.label),
      displayLabel: item.label,
      detail: item.detail,
      type: item.textEdit?.newText.includes("${1|") ? "choice" : undefined,
      sortText: item.sortText,
      info: documentation ? () => renderDocumentation(plugin.docToHTML(documentation)) : undefined,
      apply: (target, completion) => insert(target, completion, item, pos),
    };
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
  const to = from + span.to - span.from;
  const text = item.textEdit?.newText ?? item.label;
  if (item.insertTextFormat === snippetFormat) {
    insertSnippet(view, completion, toTemplate(text), from, to);
  } else {
    view.dispatch({
      ...insertCompletionText(view.state, text, from, to),
      annotations: pickedCompletion.of(completion),
    });
  }
}

/**
 * The protocol implies a last stop at a snippet's end, without which Tab would leave the editor.
 * CodeMirror merges a stop with a field that it touches, so there it goes after the next bracket.
 */
function insertSnippet(
  view: EditorView,
  completion: Completion,
  template: string,
  from: number,
  to: number,
): void {
  const endsInField = /\$\{[^{}]*\}$/.test(template);
  const closer = endsInField && view.state.sliceDoc(to, to + 1) === "]" ? "]" : "";
  const lastStop = /\$\{0/.test(template) || (endsInField && !closer) ? "" : `\${0}`;
  snippet(template + closer + lastStop)(view, completion, from, to + closer.length);
}

/** Turns the protocol's snippet syntax into CodeMirror's, which has no choices and escapes only braces. */
function toTemplate(text: string): string {
  return text.replace(
    /\\([$\\])(\{?)|\$(\d+)|\$\{(\d+)\|([^,|]*)[^|]*\|\}|#\{/g,
    (
      _,
      escaped?: string,
      brace?: string,
      stop?: string,
      choiceStop?: string,
      firstChoice?: string,
    ) => {
      if (escaped) return brace ? `${escaped}\\{` : escaped;
      if (stop) return `\${${stop}}`;
      return choiceStop ? `\${${choiceStop}:${firstChoice}}` : "#\\{";
    },
  );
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
