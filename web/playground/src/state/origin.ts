import { signal } from "@preact/signals";

/**
 * Where the open config came from. Its first edit makes it a draft of its own, so nothing that
 * is opened ever takes the place of an earlier draft.
 */
export interface Origin {
  title: string;
  example?: string;
  blank?: boolean;
  /** The part of the address after #. */
  fragment?: string;
  draft?: { id: string; savedAt: number; writtenHere: boolean };
}

/** What an entry of the tab's history holds, so that Back and a reload find the config again. */
export interface Entry {
  draft?: string;
  writtenHere?: boolean;
  example?: string;
  blank?: boolean;
}

export const origin = signal<Origin>({ title: "" });

/** Also makes the present entry of the tab's history lead to it. */
export function setOrigin(next: Origin): void {
  origin.value = next;
  const { draft, example, blank, fragment } = next;
  const entry: Entry = { draft: draft?.id, writtenHere: draft?.writtenHere, example, blank };
  const address = location.pathname + location.search + (fragment ? `#${fragment}` : "");
  history.replaceState(entry, "", address);
}
