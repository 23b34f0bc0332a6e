import type { Text } from "@codemirror/state";
import type * as lsp from "vscode-languageserver-protocol";

export function toPosition(doc: Text, offset: number): lsp.Position {
  const line = doc.lineAt(offset);
  return { line: line.number - 1, character: offset - line.from };
}

/** Clamps a position past the end of a line or of the text, as the protocol asks. */
export function toOffset(doc: Text, position: lsp.Position): number {
  if (position.line >= doc.lines) return doc.length;
  const line = doc.line(position.line + 1);
  return Math.min(line.from + position.character, line.to);
}

export function toSpan(doc: Text, range: lsp.Range): { from: number; to: number } {
  return { from: toOffset(doc, range.start), to: toOffset(doc, range.end) };
}

export function toRange(doc: Text, from: number, to: number): lsp.Range {
  return { start: toPosition(doc, from), end: toPosition(doc, to) };
}

export function toChanges(doc: Text, edits: readonly lsp.TextEdit[]) {
  return edits.map((edit) => ({ ...toSpan(doc, edit.range), insert: edit.newText }));
}
