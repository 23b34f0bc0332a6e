import { syntaxTree } from "@codemirror/language";
import { type EditorState, type Extension, Prec } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

/**
 * A typed quote or bracket steps over the same one, if that already closes the string or the
 * list. CodeMirror does so only for those that it wrote itself, and not for a completion's.
 */
export function typeOverClosers(): Extension {
  return Prec.high(
    EditorView.inputHandler.of((view, from, to, typed) => {
      const { state } = view;
      if (view.composing || from !== to || state.sliceDoc(from, from + 1) !== typed) return false;
      if (!closesString(state, from, typed) && !closesBracket(state, from, typed)) return false;
      view.dispatch({ selection: { anchor: from + 1 }, userEvent: "select" });
      return true;
    }),
  );
}

function closesString(state: EditorState, at: number, typed: string): boolean {
  if (typed !== '"' && typed !== "'") return false;
  const token = syntaxTree(state).resolveInner(at, 1);
  if (token.name !== "string") return false;
  const backslashes = /\\*$/.exec(state.sliceDoc(Math.max(token.from, at - 100), at))?.[0] ?? "";
  if (typed === '"' && backslashes.length % 2 === 1) return false;
  // A token ends with its line, so three quotes can be a token of their own.
  const rest = state.sliceDoc(at, token.to);
  const triple = typed.repeat(3);
  return rest === triple || (token.from < at && triple.startsWith(rest));
}

function closesBracket(state: EditorState, at: number, typed: string): boolean {
  const opener = { "]": "[", "}": "{" }[typed];
  if (!opener) return false;
  const { text } = state.doc.lineAt(at);
  return text.split(opener).length === text.split(typed).length;
}
