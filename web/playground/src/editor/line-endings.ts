import { type EditorState, type Extension, StateField } from "@codemirror/state";

// CodeMirror forgets how each line ended. This field remembers, so that a file keeps its bytes.
const lineEndings = StateField.define<{ usual: string; byLine: readonly string[] }>({
  create: () => ({ usual: "\n", byLine: [] }),
  update(endings, { changes, startState: { doc } }) {
    if (changes.empty) return endings;
    const parts: (readonly string[])[] = [];
    let kept = 0;
    changes.iterChanges((from, to, _newFrom, _newTo, inserted) => {
      parts.push(endings.byLine.slice(kept, doc.lineAt(from).number - 1));
      parts.push(Array(inserted.lines - 1).fill(endings.usual));
      kept = doc.lineAt(to).number - 1;
    });
    parts.push(endings.byLine.slice(kept));
    return { usual: endings.usual, byLine: parts.flat() };
  },
});

/** Tracks the line endings of an editor that starts with `text`. New lines end as most of its lines do. */
export function keepLineEndings(text: string): Extension {
  const byLine: string[] = text.match(/\r\n?|\n/g) ?? [];
  const mostlyCrlf = byLine.filter((ending) => ending === "\r\n").length * 2 > byLine.length;
  return lineEndings.init(() => ({ usual: mostlyCrlf ? "\r\n" : "\n", byLine }));
}

export function exactText(state: EditorState): string {
  const { byLine } = state.field(lineEndings);
  return state.doc
    .toJSON()
    .map((line, index) => line + (byLine[index] ?? ""))
    .join("");
}
