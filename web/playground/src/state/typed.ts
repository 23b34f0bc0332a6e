import type { EditorView } from "@codemirror/view";
import { signal } from "@preact/signals";
import { offsetNow, type Place } from "../editor/places";
import { toOffset } from "../editor/positions";
import type { Harness, Written } from "../server/protocol";

/** One harness of the open config. Its name alone would not do: names repeat and change. */
export interface Subject {
  name: string;
  header: Place;
}

/** `harness` must be described from the editor's present text. */
export function subjectOf({ name, range }: Harness, view: EditorView): Subject {
  const { doc } = view.state;
  return { name, header: { view, doc, offset: toOffset(doc, range.start) } };
}

export function isSameHarness(a: Subject, b: Subject): boolean {
  if (a.header.view !== b.header.view) return false;
  const [here, there] = [offsetNow(a.header), offsetNow(b.header)];
  // A header that was cut and pasted, or brought back by undo, is still known by its name.
  return here === null || there === null ? a.name === b.name : here === there;
}

/** What was typed into a panel, for each harness. It outlives the panel, but not the config. */
class TypedByHarness<Typed> {
  readonly entries = signal<{ subject: Subject; typed: Typed }[]>([]);

  get(subject: Subject): Typed | undefined {
    return this.entries.value.find((entry) => isSameHarness(entry.subject, subject))?.typed;
  }

  set(subject: Subject, typed: Typed | undefined): void {
    const others = this.entries.value.filter((entry) => !isSameHarness(entry.subject, subject));
    this.entries.value = typed ? [...others, { subject, typed }] : others;
  }
}

/** The unsaved fields of a form, and what the file held when each was first changed. */
export const unsavedForms = new TypedByHarness<{ values: Written; replaces: Written }>();
export const triedCalls = new TypedByHarness<{ servedModel?: string; servedProvider?: string }>();

/** Says which form has text that its file lacks, if any has. */
export function unsavedFormsNote(): string | undefined {
  const [form] = unsavedForms.entries.value;
  return form && `The form of ${form.subject.name} has text that is not saved to the file.`;
}

export function forgetTyped(): void {
  unsavedForms.entries.value = [];
  triedCalls.entries.value = [];
}
