// Typing gives what was typed. CodeMirror closes quotes and steps over closers; this says where.
import { closeBrackets, closeBracketsKeymap, insertBracket } from "@codemirror/autocomplete";
import { insertNewline } from "@codemirror/commands";
import { syntaxTree } from "@codemirror/language";
import { EditorState, type Extension, StateField } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";

/** The pairs that CodeMirror may close, or whose end it may step over, at a place. */
function pairsAt(state: EditorState, at: number): string[] {
  // Strings, comments and actions are tokens. Where the text is not parsed, nothing is known.
  const tree = syntaxTree(state);
  const isBetweenTokens = at <= tree.length && tree.resolveInner(at, -1).type.isTop;
  const mayStartValue = isBetweenTokens && /[=,[]\s*$/.test(lineBefore(state, at));
  const pairs = mayStartValue ? ['"', "'"] : [];
  const [next] = closersAt(state, at);
  // No bracket is closed elsewhere: it may end on a later line, where its closer would be left over.
  if (next && state.selection.main.empty) pairs.push(next === "]" ? "[" : next);
  return pairs;
}

function lineBefore(state: EditorState, at: number): string {
  return state.sliceDoc(Math.max(state.doc.lineAt(at).from, at - 100), at);
}

function closersAt(state: EditorState, at: number): string {
  return /^["'\]]*/.exec(state.sliceDoc(at, at + 10))?.[0] ?? "";
}

/** CodeMirror steps over only the closers that it wrote. This adds those of a completion. */
export function adoptClosers(view: EditorView): void {
  const { doc, selection } = view.state;
  const { to } = selection.main;
  const effects = [...closersAt(view.state, to)].flatMap((_, index) => {
    // The effect is private, so it is taken from a bracket that would close at the same place.
    const anchor = to + index - 1;
    const upToIt = EditorState.create({ doc: doc.slice(0, anchor), selection: { anchor } });
    return insertBracket(upToIt, "[")?.effects ?? [];
  });
  view.dispatch({ effects });
}

const hasJustTyped = StateField.define<boolean>({
  create: () => false,
  update: (value, transaction) =>
    transaction.isUserEvent("input") || (value && !transaction.selection),
});

/** Right after typing, Tab ends the value. Otherwise it moves the focus, so the editor is no trap. */
function leaveValue(view: EditorView): boolean {
  if (!view.state.field(hasJustTyped)) return false;
  const { to } = view.state.selection.main;
  view.dispatch({
    selection: { anchor: to + closersAt(view.state, to).length },
    userEvent: "select",
  });
  return true;
}

export function literalTyping(): Extension {
  return [
    closeBrackets(),
    EditorState.languageData.of((state, at) => [
      { closeBrackets: { brackets: pairsAt(state, at) } },
    ]),
    hasJustTyped,
    keymap.of([
      // The usual Enter copies the indentation, which would double what is typed next.
      { key: "Enter", run: insertNewline, shift: insertNewline },
      { key: "Tab", run: leaveValue },
      ...closeBracketsKeymap,
    ]),
  ];
}
