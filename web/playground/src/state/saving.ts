// Keeps the open config in a draft.
import { signal } from "@preact/signals";
import {
  type Draft,
  listDrafts,
  newDraftId,
  readDraft,
  retitleDraft,
  writeDraft,
} from "../config/drafts";
import { currentConfig, edits } from "./documents";
import { inform } from "./notice";
import { origin, setOrigin } from "./origin";

export const drafts = signal<Draft[]>([]);
/** Whether the browser refused to store the latest edits. */
export const unsaved = signal(false);
/** The ids of the drafts that hold text of this browser tab. */
export const writtenHere = new Set<string>();

let savedEdits = 0;

export function refreshDrafts(): void {
  drafts.value = listDrafts();
}

/** Records that the open config has no edits to store. */
export function markSaved(): void {
  savedEdits = edits.peek();
  unsaved.value = false;
}

/** Stores new edits, and this tab's text if another tab has replaced or deleted it. */
export function save(): void {
  const { draft } = origin.value;
  const isLost = draft?.writtenHere && !storedDraft();
  if (savedEdits !== edits.peek()) store();
  // The copy keeps its date, so that it does not pass for the newest draft.
  else if (isLost) store(draft.savedAt);
  if (isLost && !unsaved.value)
    inform(
      `Another tab changed or deleted this draft. Your text is kept as “${origin.value.title}”.`,
    );
}

export function store(savedAt = Date.now()): void {
  const previous = origin.value.draft;
  // If another tab has saved this draft meanwhile, each keeps its own.
  const stored = storedDraft();
  const id = stored?.id ?? newDraftId();
  const title = stored?.title ?? unusedTitle(origin.value.title);
  savedEdits = edits.peek();
  unsaved.value = !writeDraft({ id, title, savedAt, config: currentConfig() });
  if (unsaved.value) return;
  refreshDrafts();
  writtenHere.add(id);
  const next = { title, draft: { id, savedAt, writtenHere: true } };
  // Browsers limit how often an entry of the history may be rewritten.
  if (stored && previous?.writtenHere) origin.value = next;
  else setOrigin(next);
}

export function renameDraft(title: string): void {
  save();
  const stored = storedDraft();
  if (!stored) throw new Error("Another tab has changed this draft. Reload the page first.");
  if (drafts.value.some((other) => other.title === title && other.id !== stored.id))
    throw new Error(`There is already a draft named ${title}.`);
  if (!retitleDraft(stored.id, title)) throw new Error("The browser’s storage is full.");
  refreshDrafts();
  origin.value = { ...origin.value, title };
}

/** The open draft, if it is still stored as this tab last saw it. */
export function storedDraft(): Draft | undefined {
  const { draft } = origin.value;
  const stored = draft && readDraft(draft.id);
  return stored?.savedAt === draft?.savedAt ? stored : undefined;
}

function unusedTitle(wanted: string): string {
  const taken = new Set(listDrafts().map(({ title }) => title));
  const stem = wanted.replace(/ \(\d+\)$/, "");
  let title = wanted;
  for (let number = 2; taken.has(title); number++) title = `${stem} (${number})`;
  return title;
}
