import { type ChangeDesc, type Extension, MapMode, type Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

/** A character in a past or present text of an editor. It can be followed through later edits. */
export interface Place {
  view: EditorView;
  doc: Text;
  offset: number;
}

/** What became of each text. The chain lives only while a place refers to its start. */
const successors = new WeakMap<Text, { changes: ChangeDesc; doc: Text }>();

export function trackPlaces(): Extension {
  return EditorView.updateListener.of(({ docChanged, changes, startState, state }) => {
    // All empty editors share one text, and it holds no place.
    if (docChanged && startState.doc.length > 0)
      successors.set(startState.doc, { changes: changes.desc, doc: state.doc });
  });
}

/** Where the place is now, or null if its character has been deleted. */
export function offsetNow(place: Place): number | null {
  let offset: number | null = place.offset;
  let next = successors.get(place.doc);
  while (next && offset !== null) {
    offset = next.changes.mapPos(offset, 1, MapMode.TrackAfter);
    next = successors.get(next.doc);
  }
  return offset;
}
