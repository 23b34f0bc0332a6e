import { EditorState, type Extension } from "@codemirror/state";
import { highlightSpecialChars } from "@codemirror/view";

// The mark stays in the document, since the checker may have something to say about it.
const mark = "\ufeff";

const labelled = highlightSpecialChars({
  render(code, description, placeholder) {
    const label = document.createElement("span");
    const isMark = code === mark.charCodeAt(0);
    label.className = "invisible-character";
    label.textContent = isMark ? "BOM" : placeholder;
    label.title = isMark ? "Byte-order mark" : (description ?? "");
    return label;
  },
});

// Text typed at the top of the file belongs after the mark.
const cursorAfterMark = EditorState.transactionFilter.of((transaction) =>
  transaction.newSelection.main.to === 0 && transaction.newDoc.sliceString(0, 1) === mark
    ? [transaction, { selection: { anchor: 1 }, sequential: true }]
    : transaction,
);

export function keepByteOrderMark(): Extension {
  return [labelled, cursorAfterMark];
}

export function startOfText(text: string): number {
  return text.startsWith(mark) ? 1 : 0;
}
