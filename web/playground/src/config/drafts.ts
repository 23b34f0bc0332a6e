import { asConfig, type Config, formatVersionOf, formatVersions } from "./config";

const keyPrefix = "pin-lsp.draft.";

export interface Draft {
  id: string;
  title: string;
  /** Milliseconds since 1970. */
  savedAt: number;
  config: Config;
}

export function newDraftId(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join();
}

/** A draft that cannot be read, such as a later version's, is left in storage untouched. */
export function readDraft(id: string): Draft | undefined {
  try {
    const stored = JSON.parse(localStorage.getItem(keyPrefix + id) ?? "");
    const { title, savedAt } = stored;
    const config = asConfig(stored);
    const valid =
      formatVersions.includes(stored.version) &&
      typeof title === "string" &&
      Number.isFinite(savedAt);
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

/** Reports whether the browser had room for the draft. */
export function writeDraft({ id, title, savedAt, config }: Draft): boolean {
  const version = formatVersionOf(config);
  try {
    localStorage.setItem(keyPrefix + id, JSON.stringify({ version, title, savedAt, ...config }));
    return true;
  } catch {
    return false;
  }
}

export function removeDraft(id: string): void {
  localStorage.removeItem(keyPrefix + id);
}
