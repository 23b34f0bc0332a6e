import {
  type Completion,
  clearSnippet,
  nextSnippetField,
  prevSnippetField,
  snippet,
  snippetKeymap,
} from "@codemirror/autocomplete";
import type { EditorView } from "@codemirror/view";
import { adoptClosers } from "./typing";

function toNextField(view: EditorView): boolean {
  const moved = nextSnippetField(view);
  if (moved) adoptClosers(view);
  return moved;
}

export const snippetKeys = snippetKeymap.of([
  { key: "Tab", run: toNextField, shift: prevSnippetField },
  { key: "Escape", run: clearSnippet },
]);

/** The protocol implies a last stop at a snippet's end. CodeMirror would merge it with a field there. */
export function insertSnippet(
  view: EditorView,
  completion: Completion,
  text: string,
  span: { from: number; to: number },
): void {
  const template = toTemplate(text);
  const hasLastStop = /\$\{0|\$\{[^{}]*\}$/.test(template);
  snippet(hasLastStop ? template : `${template}\${0}`)(view, completion, span.from, span.to);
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
