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
  const backslashes = /\\*$/.exec(state.sliceDoc(Math.max(token.from, at - 100), at))?.[0] ?? "";
  const isEscaped = typed === '"' && backslashes.length % 2 === 1;
  return token.name === "string" && token.from < at && token.to === at + 1 && !isEscaped;
}

function closesBracket(state: EditorState, at: number, typed: string): boolean {
  const opener = { "]": "[", "}": "{" }[typed];
  if (!opener) return false;
  const { text } = state.doc.lineAt(at);
  return text.split(opener).length === text.split(typed).length;
}
