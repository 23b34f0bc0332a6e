import { signal } from "@preact/signals";

/** The message above the editor. It stays until it is dismissed or another config is opened. */
export const notice = signal<{ tone: "error" | "info"; text: string } | undefined>(undefined);

/** The answer to a key that could do nothing. It shows below the editor until the user moves on. */
export const remark = signal("");

export function inform(text: string): void {
  notice.value = { tone: "info", text };
}

/** The message of an exception, or of a JSON-RPC error, which is a plain object. */
export function reasonOf(error: unknown): string {
  return (error as Partial<Error>).message ?? String(error);
}

export function reportError(error: unknown): void {
  notice.value = { tone: "error", text: reasonOf(error) };
}
