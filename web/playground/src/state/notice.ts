import { signal } from "@preact/signals";

/** The message above the editor. It stays until it is dismissed or another config is opened. */
export const notice = signal<{ tone: "error" | "info"; text: string } | undefined>(undefined);

/** The message of an exception, or of a JSON-RPC error, which is a plain object. */
export function reasonOf(error: unknown): string {
  return (error as Partial<Error>).message ?? String(error);
}

export function reportError(error: unknown): void {
  notice.value = { tone: "error", text: reasonOf(error) };
}
