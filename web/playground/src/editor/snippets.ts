import { type Completion, snippet } from "@codemirror/autocomplete";
import type { EditorView } from "@codemirror/view";

/**
 * The protocol implies a last stop at a snippet's end, without which Tab would leave the editor.
 * CodeMirror merges a stop with a field that it touches, so there it goes after the next bracket.
 */
export function insertSnippet(
  view: EditorView,
  completion: Completion,
  text: string,
  from: number,
  to: number,
): void {
  const template = toTemplate(text);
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
