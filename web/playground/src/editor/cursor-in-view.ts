import { EditorView, ViewPlugin } from "@codemirror/view";

/** The list of problems grows while the user types. It must not cover the line with the cursor. */
export const keepCursorInView = ViewPlugin.define((view) => {
  let lastBottom = 0;
  const observer = new ResizeObserver(() => {
    const { head } = view.state.selection.main;
    const { bottom } = view.scrollDOM.getBoundingClientRect();
    const cursor = view.hasFocus && view.coordsAtPos(head);
    const isCoveredNow = cursor && cursor.bottom > bottom && cursor.top < lastBottom;
    lastBottom = bottom;
    if (isCoveredNow) view.dispatch({ effects: EditorView.scrollIntoView(head) });
  });
  observer.observe(view.scrollDOM);
  return { destroy: () => observer.disconnect() };
});
