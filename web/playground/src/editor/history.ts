// One undo history for all of a config's editors. CodeMirror's own is for one editor, so it
// would undo half of a rename, and it would not restore line endings.
import type { Extension, Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { batch, signal } from "@preact/signals";
import { restoreLineEndings } from "./line-endings";

export interface Change {
  /** The editor that changed. A change to the list of files has none, and concerns them all. */
  view?: EditorView;
  undo(): void;
  redo(): void;
}

/** What one action of the user changed, in order. */
type Step = Change[];
export type Direction = "undo" | "redo";

const maxSteps = 1000;
const typingPauseMs = 500;

const steps = { undo: signal<Step[]>([]), redo: signal<Step[]>([]) };
/** The step that is being made by `asOneStep`. */
let openStep: Step | undefined;
/** The latest typing, which more typing may join. */
let typing: { step: Step; view: EditorView; at: number } | undefined;

export function clearHistory(): void {
  steps.undo.value = [];
  steps.redo.value = [];
  typing = undefined;
}

/** Makes all that `action` changes, in any file, one step. */
export function asOneStep(action: () => void): void {
  openStep = [];
  try {
    batch(action);
  } finally {
    openStep = undefined;
  }
}

/** Records a change that has been made, and returns its step. */
export function record(change: Change, step: Step = openStep ?? []): Step {
  typing = undefined;
  if (step.length === 0) steps.undo.value = [...steps.undo.peek().slice(1 - maxSteps), step];
  step.push(change);
  if (steps.redo.peek().length > 0) steps.redo.value = redoableAfter(change);
  return step;
}

/** A new change ends the redo of its own file, and of each step that must wait for such a one. */
function redoableAfter(change: Change): Step[] {
  const ended: Step = [change];
  const kept: Step[] = [];
  for (const step of steps.redo.peek().toReversed()) {
    if (shareAFile(step, ended)) ended.push(...step);
    else kept.unshift(step);
  }
  return kept;
}

export function canReplay(direction: Direction, view: EditorView): boolean {
  return steps[direction].value.some((step) => concerns(step, view));
}

/** Undoes or redoes the next step of `view`, and returns the editors that it changed. */
export function replay(direction: Direction, view: EditorView): EditorView[] {
  const from = steps[direction];
  const to = steps[direction === "undo" ? "redo" : "undo"];
  const step = nextStep(from.peek(), view);
  if (!step) return [];
  typing = undefined;
  batch(() => {
    for (const change of direction === "undo" ? step.toReversed() : step) change[direction]();
    from.value = from.value.filter((other) => other !== step);
    to.value = [...to.value, step];
  });
  return step.flatMap((change) => change.view ?? []);
}

/** A step across files must wait for the later steps in any of its files, so those go first. */
function nextStep(stack: Step[], view: EditorView): Step | undefined {
  let next = stack.findLast((step) => concerns(step, view));
  if (!next) return undefined;
  for (;;) {
    const waiting: Step = next;
    next = stack.findLast((step) => shareAFile(step, waiting)) ?? waiting;
    if (next === waiting) return next;
  }
}

function shareAFile(a: Step, b: Step): boolean {
  const views = new Set(a.map((change) => change.view));
  return [...views].some((view) => concerns(b, view));
}

function concerns(step: Step, view: EditorView | undefined): boolean {
  return !view || step.some((change) => !change.view || change.view === view);
}

export function recordEdits(): Extension {
  return EditorView.updateListener.of(({ view, transactions }) => {
    for (const transaction of transactions) {
      if (transaction.isUserEvent("undo") || transaction.isUserEvent("redo")) continue;
      if (transaction.docChanged) recordEdit(view, transaction);
      else if (transaction.isUserEvent("select")) typing = undefined;
    }
  });
}

function recordEdit(view: EditorView, transaction: Transaction): void {
  const change = changeOf(view, transaction);
  const isTyping = ["input.type", "delete.backward", "delete.forward"].some((event) =>
    transaction.isUserEvent(event),
  );
  if (!isTyping) {
    record(change);
    return;
  }
  const at = Date.now();
  const earlier = typing?.view === view ? typing : undefined;
  const goesOn = earlier && (view.composing || at - earlier.at < typingPauseMs);
  typing = { step: record(change, goesOn ? earlier.step : []), view, at };
}

function changeOf(view: EditorView, { changes, startState, state }: Transaction): Change {
  const undo = {
    changes: changes.invert(startState.doc),
    selection: startState.selection,
    effects: restoreLineEndings(startState),
  };
  const redo = { changes, selection: state.selection, effects: restoreLineEndings(state) };
  return {
    view,
    undo: () => view.dispatch({ ...undo, userEvent: "undo", scrollIntoView: true }),
    redo: () => view.dispatch({ ...redo, userEvent: "redo", scrollIntoView: true }),
  };
}
