import { type EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";

interface LineEndings {
  usual: string;
  byLine: readonly string[];
}

const restore = StateEffect.define<LineEndings>();

// CodeMirror forgets how each line ended. This field remembers, so that a file keeps its bytes.
const lineEndings = StateField.define<LineEndings>({
  create: () => ({ usual: "\n", byLine: [] }),
  update(endings, { changes, effects, startState: { doc } }) {
    for (const effect of effects) if (effect.is(restore)) return effect.value;
    let touchesEnding = false;
    changes.iterChanges((from, to, _newFrom, _newTo, inserted) => {
      touchesEnding ||= inserted.lines > 1 || to > doc.lineAt(from).to;
    });
    if (!touchesEnding) return endings;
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

/** The effect that brings back the endings of `state`, in a transaction that brings back its text. */
export function restoreLineEndings(state: EditorState): StateEffect<unknown> {
  return restore.of(state.field(lineEndings));
}

export function exactText(state: EditorState): string {
  const { byLine } = state.field(lineEndings);
  return state.doc
    .toJSON()
    .map((line, index) => line + (byLine[index] ?? ""))
    .join("");
}
