import { isolateHistory } from "@codemirror/commands";
import { EditorView } from "@codemirror/view";
import { batch, computed, signal } from "@preact/signals";
import type * as lsp from "vscode-languageserver-protocol";
import type { Config, ConfigFile, Scope } from "../config/config";
import { exactText } from "../editor/line-endings";
import { toChanges, toOffset } from "../editor/positions";
import { createView } from "../editor/view";
import { client, workspace } from "../server/connection";

/** The folder in which the server sees the files. Its name makes an ordinary main file global. */
const root = "/harness";

export interface Document {
  path: string;
  uri: string;
  view: EditorView;
}

/** The main file, then the drop-ins. */
export const documents = signal<Document[]>([]);
export const scope = signal<Scope>("auto");
const activeUri = signal("");
export const active = computed(
  () =>
    (documents.value.find(({ uri }) => uri === activeUri.value) ?? documents.value[0]) as Document,
);
/** Counts changes to the config: its text, its files or its scope. */
export const revision = signal(0);
export const cursorMoves = signal(0);

export function activate(uri: string): void {
  activeUri.value = uri;
}
workspace.onDisplay = activate;

export function fileOf({ path, view }: Document): ConfigFile {
  return { path, text: exactText(view.state) };
}

export function currentConfig(): Config {
  return { scope: scope.peek(), files: documents.peek().map(fileOf) };
}

export function loadConfig(config: Config): void {
  batch(() => {
    for (const { view } of documents.value) view.destroy();
    setScope(config.scope);
    documents.value = config.files.map(open);
    activate("");
  });
}

export function setScope(next: Scope): void {
  workspace.configure({ scopes: next === "auto" ? {} : { [`${root}/*`]: next } });
  batch(() => {
    scope.value = next;
    revision.value++;
  });
}

/** Closes the drop-in `old`, if given, and opens `files` in its place or else at the end. */
export function replaceDropIn(old: Document | undefined, files: ConfigFile[]): void {
  old?.view.destroy();
  const opened = files.map(open);
  batch(() => {
    const all = documents.value;
    documents.value = old ? all.toSpliced(all.indexOf(old), 1, ...opened) : [...all, ...opened];
    activate(opened[0]?.uri ?? "");
    revision.value++;
  });
}

/** Shows a place, with the cursor on it. */
export function reveal(uri: string, position: lsp.Position): void {
  const view = workspace.getFile(uri)?.view;
  if (!view) return;
  const anchor = toOffset(view.state.doc, position);
  batch(() => {
    activate(uri);
    view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { yMargin: 80 }),
    });
  });
}

export function focusEditor(): void {
  const { view } = active.peek();
  view.focus();
  view.dom.scrollIntoView({ block: "nearest" });
}

/** Makes edits that all refer to the current text, as one step of each file's undo history. */
export function applyEdits(edits: readonly lsp.WorkspaceEdit[]): void {
  for (const { uri, view } of documents.peek()) {
    const changes = toChanges(
      view.state.doc,
      edits.flatMap((edit) => edit.changes?.[uri] ?? []),
    );
    if (changes.length > 0) view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }
}

function open({ path, text }: ConfigFile): Document {
  const uri = `file://${root}/${path.split("/").map(encodeURIComponent).join("/")}`;
  const listener = EditorView.updateListener.of((update) => {
    if (update.docChanged) revision.value++;
    else if (update.selectionSet) cursorMoves.value++;
  });
  return { path, uri, view: createView(path, text, [client.plugin(uri, "toml"), listener]) };
}
