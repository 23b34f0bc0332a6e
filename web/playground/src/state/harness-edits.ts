import { offsetNow } from "../editor/places";
import { toPosition } from "../editor/positions";
import { request } from "../server/connection";
import type { HarnessTarget, KeyChange } from "../server/protocol";
import { applyAnswer, documents } from "./documents";
import type { Subject } from "./typed";

let lastEdit: Promise<unknown> = Promise.resolve();

/** Names a harness to the server by where it is now. */
export function targetOf({ name, header }: Subject): HarnessTarget {
  const file = documents.peek().find(({ view }) => view === header.view);
  const offset = offsetNow(header);
  if (!file || offset === null) throw new Error(`The harness ${name} is no longer there.`);
  return { textDocument: { uri: file.uri }, position: toPosition(file.view.state.doc, offset) };
}

/** Has the server make all of the changes or none. Each call waits for the one before it. */
export function editHarness(subject: Subject, changes: KeyChange[]): Promise<void> {
  const edit = lastEdit.then(() =>
    applyAnswer(() => request("pin/edit", { ...targetOf(subject), changes })),
  );
  lastEdit = edit.catch(() => {});
  return edit;
}
