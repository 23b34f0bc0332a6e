import { closeHoverTooltips, EditorView, keymap, runScopeHandlers } from "@codemirror/view";
import { formatFile, goToDefinition, goToProblem, rename } from "../state/commands";
import { active, extendEditors, focusEditor, undoOrRedo } from "../state/documents";
import { reasonOf, remark } from "../state/notice";
import { focusFixes } from "./Problems";

/** Bindings of this scope also work while a button or a list has the focus. */
const anywhere = "editor page";

/** Makes a key's command of an action. A failure is a remark below the editor. */
export function command(action: () => unknown): () => boolean {
  return () => {
    Promise.resolve(action()).catch((error) => {
      remark.value = reasonOf(error);
    });
    return true;
  };
}

const undo = command(() => undoOrRedo("undo"));
const redo = command(() => undoOrRedo("redo"));

const keys = keymap.of([
  { key: "Mod-z", run: undo, shift: redo, scope: anywhere },
  { key: "Mod-y", run: redo, scope: anywhere },
  {
    key: "F8",
    run: command(() => goToProblem(1)),
    shift: command(() => goToProblem(-1)),
    scope: anywhere,
  },
  { key: "F2", run: command(rename) },
  { key: "F12", run: command(goToDefinition) },
  { key: "Shift-Alt-f", run: command(formatFile) },
  { key: "Mod-.", run: command(focusFixes) },
]);

/** The browser's Edit menu, and a phone's gestures. */
const menuUndo = EditorView.domEventHandlers({
  beforeinput: ({ inputType }) =>
    (inputType === "historyUndo" && undo()) || (inputType === "historyRedo" && redo()),
});

export function bindKeys(): void {
  extendEditors([keys, menuUndo]);
  addEventListener("keydown", (event) => {
    const target = event.target as HTMLElement;
    if (target.closest("dialog")) return;
    const { view } = active.peek();
    if (event.key === "Escape") {
      if (target.closest(".cm-tooltip, .problems")) focusEditor();
      view.dispatch({ effects: closeHoverTooltips });
    }
    // A text field has an undo of its own.
    const takesText = target.matches("textarea, input:not([type=checkbox]), .cm-content");
    if (takesText || event.defaultPrevented) return;
    if (runScopeHandlers(view, event, "page")) event.preventDefault();
  });
}
