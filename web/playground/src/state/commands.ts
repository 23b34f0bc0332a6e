// What the editor's keys do, where that reaches past one file.
import { activateHover } from "@codemirror/view";
import { toPosition, toSpan } from "../editor/positions";
import { request } from "../server/connection";
import { askText } from "../ui/dialog";
import { settled } from "./checks";
import { active, applyAnswer, documents, focusEditor, jumpTo, revision } from "./documents";
import { remark } from "./notice";

function atCursor() {
  const { uri, view } = active.peek();
  const { doc, selection } = view.state;
  return { textDocument: { uri }, position: toPosition(doc, selection.main.head) };
}

export async function goToDefinition(): Promise<void> {
  const location = await request("textDocument/definition", atCursor());
  if (location) jumpTo(location);
  else remark.value = "The cursor is not on the name of a harness, channel or webhook.";
}

/** The dialog is modal, so the text and the cursor stay as they were when it opened. */
export async function rename(): Promise<void> {
  const [place, before] = [atCursor(), revision.peek()];
  const name = await request("textDocument/prepareRename", place);
  if (before !== revision.peek()) return;
  if (!name) throw new Error("Only the name of a harness, channel or webhook can be renamed.");
  await askText({
    title: `Rename ${name.placeholder}`,
    label: "New name",
    value: name.placeholder,
    action: "Rename",
    submit: (newName) => applyAnswer(() => request("textDocument/rename", { ...place, newName })),
  });
  focusEditor();
}

export function formatFile(): Promise<void> {
  const { uri } = active.peek();
  const params = { textDocument: { uri }, options: { tabSize: 2, insertSpaces: true } };
  return applyAnswer(async () => ({
    changes: { [uri]: (await request("textDocument/formatting", params)) ?? [] },
  }));
}

/** Goes to the next problem, or with a step of -1 to the previous one, in the order of the tabs. */
export async function goToProblem(step: 1 | -1): Promise<void> {
  const stops = (await settled()).flatMap(({ file, problems }, tab) =>
    problems.map(({ diagnostic: { range } }) => {
      return { file, range, tab, ...toSpan(file.view.state.doc, range) };
    }),
  );
  const tab = documents.peek().indexOf(active.peek());
  const cursor = active.peek().view.state.selection.main.from;
  stops.sort((a, b) => step * (a.tab - b.tab || a.from - b.from));
  const next = stops.find((stop) => step * (stop.tab - tab || stop.from - cursor) > 0) ?? stops[0];
  if (!next) {
    remark.value = "There are no problems.";
    return;
  }
  const { file, range, from, to } = next;
  jumpTo({ uri: file.uri, range });
  file.view.dispatch({ selection: { anchor: from, head: to } });
  activateHover(file.view, from, 1, {
    until: ({ docChanged, selection }) => docChanged || selection !== undefined,
  });
}
