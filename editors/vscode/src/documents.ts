import { languages, type TextDocument, workspace } from "vscode";

/** The extension's own language. No file name implies it, so it takes over no other tool's file. */
export const ownLanguage = "harness-toml";

/**
 * The documents that the server is shown. A drop-in can have any name, so that is every TOML file;
 * the server stays silent on those that are not configs. Listing schemes leaves out diff views.
 */
export function candidates() {
  const folders = workspace.workspaceFolders ?? [];
  const schemes = new Set(["file", "vscode-remote", ...folders.map(({ uri }) => uri.scheme)]);
  return [
    ...[...schemes].flatMap((scheme) => [
      { scheme, pattern: "**/*.toml" },
      { scheme, language: ownLanguage },
    ]),
    { scheme: "untitled", language: ownLanguage },
    { scheme: "untitled", language: "toml" },
  ];
}

export function isCandidate(document: TextDocument): boolean {
  return languages.match(candidates(), document) > 0;
}

const adopted = new WeakSet<TextDocument>();

/** Gives a config highlighting if no TOML extension has. It does so once, so a user can undo it. */
export async function adopt(document: TextDocument): Promise<void> {
  if (document.languageId !== "plaintext" || document.isClosed || adopted.has(document)) return;
  adopted.add(document);
  await languages.setTextDocumentLanguage(document, ownLanguage);
}
