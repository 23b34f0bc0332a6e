import { languages, type TextDocument, workspace } from "vscode";
import type { Ownership } from "./protocol";

/** The extension's own languages. No file name implies them, so they take no other tool's file. */
const ownToml = "harness-toml";
const ownTemplate = "harness-toml-template";
export const ownLanguages = [ownToml, ownTemplate];

export const tomlFiles = "**/*.{toml,toml.tmpl}";
export const dependencies = "**/node_modules/**";

const usualPaths = ["harness", "*_harness", "*harness[._]d/*"].flatMap((path) => [
  `**/${path}.toml`,
  `**/${path}.toml.tmpl`,
]);

/** A glob for the names that configs usually have, also under chezmoi's prefixes such as `private_`. */
export const usualConfigNames = `{${usualPaths.join(",")},**/pin-lsp.toml}`;

/**
 * The documents that the server is shown. A drop-in can have any name, so that is every TOML file;
 * the server stays silent on those that are not configs. Listing schemes leaves out diff views.
 */
export function candidates() {
  const folders = workspace.workspaceFolders ?? [];
  const schemes = new Set(["file", "vscode-remote", ...folders.map(({ uri }) => uri.scheme)]);
  return [
    ...[...schemes].flatMap((scheme) => [
      { scheme, pattern: tomlFiles },
      { scheme, language: ownToml },
    ]),
    { scheme: "untitled", language: ownToml },
    { scheme: "untitled", language: "toml" },
  ];
}

export function isCandidate(document: TextDocument): boolean {
  return languages.match(candidates(), document) > 0;
}

export function isInOwnLanguage({ languageId }: TextDocument): boolean {
  return ownLanguages.includes(languageId);
}

function matches(document: TextDocument, pattern: string): boolean {
  return languages.match({ pattern }, document) > 0;
}

function hasUsualName(document: TextDocument): boolean {
  return matches(document, usualConfigNames);
}

/** A guess, for when no server is running to tell. */
export function looksLikeConfig(document: TextDocument): boolean {
  return (
    isInOwnLanguage(document) || hasUsualName(document) || /^\[harness\./m.test(document.getText())
  );
}

const adopted = new WeakSet<TextDocument>();

/** Gives a config one of the extension's languages. It does so once, so a user can undo it. */
export async function adopt(document: TextDocument, ownership: Ownership): Promise<void> {
  const language = languageFor(document, ownership);
  if (!language || document.isClosed || adopted.has(document) || isAssociated(document)) return;
  adopted.add(document);
  await languages.setTextDocumentLanguage(document, language);
}

/**
 * A TOML extension keeps its files, since it has more to offer on them. A template extension does
 * not: it sees only the actions, and takes the TOML between them for plain text.
 */
function languageFor(document: TextDocument, ownership: Ownership): string | undefined {
  if (ownership === "foreign") return undefined;
  if (!matches(document, "**/*.tmpl")) {
    return document.languageId === "plaintext" ? ownToml : undefined;
  }
  return ownership === "ours" || hasUsualName(document) ? ownTemplate : undefined;
}

/** Whether the user's settings choose the document's language. */
function isAssociated(document: TextDocument): boolean {
  const setting = workspace.getConfiguration("files", document).inspect<object>("associations");
  const associations = { ...setting?.globalValue, ...setting?.workspaceValue };
  return Object.keys(associations).some((glob) =>
    matches(document, glob.includes("/") ? glob : `**/${glob}`),
  );
}
