import { type Config, formatVersion } from "./config";
import { shrink } from "./entries";
import { readers, type Stored } from "./formats";

const keyPrefix = "pin-lsp.draft.";
/** The browser has about 5 MB for all drafts, and each save writes the whole of one. */
const maxBytesWithoutTab = 512 << 10;

export interface Draft {
  id: string;
  title: string;
  /** Milliseconds since 1970. */
  savedAt: number;
  config: Stored;
}

export function newDraftId(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join();
}

/** A draft that cannot be read, such as a later version's, is left in storage untouched. */
export function readDraft(id: string): Draft | undefined {
  try {
    const stored = JSON.parse(localStorage.getItem(keyPrefix + id) ?? "");
    const { title, savedAt } = stored;
    const config = readers.get(stored.version)?.(stored);
    const valid = typeof title === "string" && Number.isFinite(savedAt);
    return valid && config ? { id, title, savedAt, config } : undefined;
  } catch {
    return undefined;
  }
}

/** Newest first. Empty where the browser denies storage. */
export function listDrafts(): Draft[] {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(keyPrefix))
      .flatMap((key) => readDraft(key.slice(keyPrefix.length)) ?? [])
      .sort((a, b) => b.savedAt - a.savedAt);
  } catch {
    return [];
  }
}

/** Reports whether the browser had room for the draft. The tabs' text goes before all else. */
export function writeDraft({ id, title, savedAt, config }: Draft & { config: Config }): boolean {
  const stored = { version: formatVersion, title, savedAt, ...config };
  return (
    write(id, { ...stored, others: shrink(config.others, maxBytesWithoutTab) }) ||
    write(id, { ...stored, others: shrink(config.others, 0), start: undefined })
  );
}

/** Reports whether the browser had room for the new title. The draft keeps its format. */
export function retitleDraft(id: string, title: string): boolean {
  return write(id, { ...JSON.parse(localStorage.getItem(keyPrefix + id) ?? ""), title });
}

function write(id: string, stored: object): boolean {
  try {
    localStorage.setItem(keyPrefix + id, JSON.stringify(stored));
    return true;
  } catch {
    return false;
  }
}

export function removeDraft(id: string): void {
  localStorage.removeItem(keyPrefix + id);
}
