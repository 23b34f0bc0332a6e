import { isolateHistory } from "@codemirror/commands";
import { Compartment } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { batch, computed, signal } from "@preact/signals";
import type * as lsp from "vscode-languageserver-protocol";
import type { Config, ConfigFile, Scope } from "../config/config";
import { exactText } from "../editor/line-endings";
import { toChanges, toOffset } from "../editor/positions";
import { createView } from "../editor/view";
import { client, workspace } from "../server/connection";

/** The folder in which the server sees the files. Its name makes an ordinary main file global. */
const root = "file:///harness";
/** Where drop-ins lie while the main file names no folder for them. */
const spareFolder = `${root}/harness.d`;
let dropInFolder = spareFolder;
const location = new Compartment();

export interface Document {
  name: string;
  uri: string;
  view: EditorView;
}

/** The main file, then the drop-ins. */
export const documents = signal<Document[]>([]);
export const scope = signal<Scope>("auto");
const activeName = signal("");
export const active = computed(
  () =>
    (documents.value.find(({ name }) => name === activeName.value) ??
      documents.value[0]) as Document,
);
/** Counts changes to the config: its text, its files or its scope. */
export const edits = signal(0);
const folderMoves = signal(0);
/** Changes whenever the server's answers may. */
export const revision = computed(() => edits.value + folderMoves.value);
export const cursorMoves = signal(0);

export function activate(uri: string): void {
  activeName.value = nameAt(uri) ?? "";
}
workspace.onDisplay = activate;

export function fileOf({ name, view }: Document): ConfigFile {
  return { name, text: exactText(view.state) };
}

export function currentConfig(): Config {
  return { scope: scope.peek(), files: documents.peek().map(fileOf) };
}

export function loadConfig(config: Config): void {
  batch(() => {
    for (const { view } of documents.value) view.destroy();
    documents.value = config.files.map((file, index) =>
      open(file, index === 0 ? root : dropInFolder),
    );
    setScope(config.scope);
    activate("");
  });
}

export function setScope(next: Scope): void {
  const mainPath = decodeURIComponent(new URL(documents.peek()[0]?.uri ?? root).pathname);
  const glob = mainPath.replace(/[\\*?[\]{}]/g, "\\$&");
  workspace.configure({ scopes: next === "auto" ? {} : { [glob]: next } });
  batch(() => {
    scope.value = next;
    edits.value++;
  });
}

/** Closes the drop-in `old`, if given, and opens `files` in its place or else at the end. */
export function replaceDropIn(old: Document | undefined, files: ConfigFile[]): void {
  old?.view.destroy();
  const opened = files.map((file) => open(file, dropInFolder));
  batch(() => {
    const all = documents.value;
    documents.value = old ? all.toSpliced(all.indexOf(old), 1, ...opened) : [...all, ...opened];
    activate(opened[0]?.uri ?? "");
    edits.value++;
  });
}

/** Moves the drop-ins to the folder that the main file names, so that the server reads them with it. */
export function moveDropIns(folder = spareFolder): void {
  if (folder === dropInFolder) return;
  dropInFolder = folder;
  if (documents.peek().length === 1) return;
  batch(() => {
    documents.value = documents.value.map((file, index) => {
      if (index === 0) return file;
      const uri = uriIn(folder, file.name);
      file.view.dispatch({ effects: location.reconfigure(client.plugin(uri, "toml")) });
      return { ...file, uri };
    });
    folderMoves.value++;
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

export function jumpTo({ uri, range }: lsp.Location): void {
  reveal(uri, range.start);
  focusEditor();
}

/** The name of the file at `uri`, if it is open. */
export function nameAt(uri: string): string | undefined {
  return documents.value.find((file) => file.uri === uri)?.name;
}

export function focusEditor(): void {
  const { view } = active.peek();
  view.focus();
  view.dom.scrollIntoView({ block: "nearest" });
}

/** Makes edits that all refer to the current text, as one step of each file's undo history. */
export function applyEdits(offered: readonly lsp.WorkspaceEdit[]): void {
  for (const { uri, view } of documents.peek()) {
    const changes = toChanges(
      view.state.doc,
      offered.flatMap((edit) => edit.changes?.[uri] ?? []),
    );
    if (changes.length > 0) view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }
}

function uriIn(folder: string, name: string): string {
  return `${folder}/${encodeURIComponent(name)}`;
}

function open({ name, text }: ConfigFile, folder: string): Document {
  const uri = uriIn(folder, name);
  const listener = EditorView.updateListener.of((update) => {
    if (update.docChanged) edits.value++;
    else if (update.selectionSet) cursorMoves.value++;
  });
  return {
    name,
    uri,
    view: createView(name, text, [location.of(client.plugin(uri, "toml")), listener]),
  };
}
