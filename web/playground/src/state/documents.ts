import { Compartment, type Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { batch, computed, signal } from "@preact/signals";
import type * as lsp from "vscode-languageserver-protocol";
import {
  type Config,
  type ConfigFile,
  type Folders,
  type Scope,
  settingsFileName,
} from "../config/config";
import { nameOf } from "../config/paths";
import { asOneStep, clearHistory, type Direction, record, replay } from "../editor/history";
import { exactText } from "../editor/line-endings";
import { toChanges, toOffset } from "../editor/positions";
import { createView, named } from "../editor/view";
import { client, workspace } from "../server/connection";

const aboveRoot = "file:///playground";
/** The folder in which the server sees the files. Its name makes an ordinary main file global. */
const root = `${aboveRoot}/harness`;
/** Where drop-ins lie while the main file names no folder for them. */
const spareFolder = `${root}/harness.d`;
let dropInFolder = spareFolder;
/** Holds all of an editor that depends on its file's name and place. */
const identity = new Compartment();

const roles = ["main", "drop-in", "settings"] as const;
export type Role = (typeof roles)[number];

/** A file's editor stays the same when the file is renamed or moved. */
export interface Tab {
  role: Role;
  name: string;
  view: EditorView;
}

export interface Document extends Tab {
  uri: string;
}

/** The main file, then the drop-ins, then pin-lsp.toml. */
export const documents = signal<Document[]>([]);
export const scope = signal<Scope>("auto");
const activeView = signal<EditorView | undefined>(undefined);
export const active = computed(
  () =>
    (documents.value.find(({ view }) => view === activeView.value) ??
      documents.value[0]) as Document,
);
/** The config as it was opened. */
export const opened = signal<Config>({ scope: "auto", files: [] });
/** Counts changes to the config: its text, its files or its scope. */
export const edits = signal(0);
const folderMoves = signal(0);
/** Changes whenever the server's answers may. */
export const revision = computed(() => edits.value + folderMoves.value);
export const cursorMoves = signal(0);

let folders: Folders | undefined;
/** Includes the editors of removed files, which undo may bring back. */
const views: EditorView[] = [];
const additions: Extension[] = [];

/** Adds an extension to each editor that is made from now on. */
export function extendEditors(extension: Extension): void {
  additions.push(extension);
}

export function activate(uri: string): void {
  activeView.value = documentAt(uri)?.view;
}

export function documentAt(uri: string): Document | undefined {
  return documents.value.find((file) => file.uri === uri);
}

export function mainDocument(): Document {
  return documents.value[0] as Document;
}

export function settingsDocument(): Document | undefined {
  return documents.value.find(({ role }) => role === "settings");
}

export function fileOf({ name, view }: Tab): ConfigFile {
  return { name, text: exactText(view.state) };
}

export function currentConfig(): Config {
  const settings = settingsDocument();
  const files = documents.value.filter((file) => file !== settings).map(fileOf);
  return { scope: scope.value, files, settings: settings && fileOf(settings).text, folders };
}

/** The drop-ins' folder as seen from the main file. One that lies elsewhere is put beside it. */
export function relativeDropInFolder(): string {
  const relative = dropInFolder.replace(`${root}/`, "").replace(`${aboveRoot}/`, "../");
  return decodeURIComponent(relative === dropInFolder ? nameOf(dropInFolder) : relative);
}

export function loadConfig(config: Config): void {
  batch(() => {
    for (const view of views.splice(0)) view.destroy();
    documents.value = [];
    dropInFolder = spareFolder;
    folders = config.folders;
    const tabs = config.files.map((file, index) => newTab(index === 0 ? "main" : "drop-in", file));
    if (config.settings !== undefined)
      tabs.push(newTab("settings", { name: settingsFileName, text: config.settings }));
    arrange(tabs);
    setScope(config.scope);
    clearHistory();
    opened.value = config;
  });
}

export function setScope(next: Scope): void {
  const mainPath = decodeURIComponent(new URL(mainDocument().uri).pathname);
  const glob = mainPath.replace(/[\\*?[\]{}]/g, "\\$&");
  workspace.configure({ allDropInsOpen: true, scopes: next === "auto" ? {} : { [glob]: next } });
  batch(() => {
    scope.value = next;
    edits.value++;
  });
}

export function newTab(role: Role, { text, name }: ConfigFile): Tab {
  const listener = EditorView.updateListener.of((update) => {
    if (update.docChanged) edits.value++;
    else if (update.selectionSet) cursorMoves.value++;
  });
  const view = createView(text, [identity.of([]), additions, listener]);
  views.push(view);
  return { role, name, view };
}

/** Makes `tabs` the config's files, as a step that can be undone, and shows `shown`. */
export function changeTabs(tabs: Tab[], shown?: Tab): void {
  const show = (all: Tab[], view?: EditorView) =>
    batch(() => {
      arrange(all);
      activeView.value = view;
      edits.value++;
    });
  const [before, shownBefore] = [documents.peek(), active.peek()];
  const change = {
    undo: () => show(before, shownBefore.view),
    redo: () => show(tabs, shown?.view),
  };
  change.redo();
  record(change);
}

/** Moves the drop-ins to the folder that the main file names, so that the server reads them with it. */
export function moveDropIns(folder = spareFolder): void {
  if (folder === dropInFolder) return;
  dropInFolder = folder;
  if (!documents.peek().some(({ role }) => role === "drop-in")) return;
  batch(() => {
    arrange(documents.value);
    folderMoves.value++;
  });
}

/** Gives each tab its address, and opens and closes the server's documents to match. */
function arrange(tabs: Tab[]): void {
  const before = documents.peek();
  const after = tabs
    .toSorted((a, b) => roles.indexOf(a.role) - roles.indexOf(b.role))
    .map((tab) => {
      const folder = tab.role === "drop-in" ? dropInFolder : root;
      const uri = `${folder}/${encodeURIComponent(tab.name)}`;
      return before.find((file) => file.view === tab.view && file.uri === uri) ?? { ...tab, uri };
    });
  for (const { view } of before.filter((file) => !after.includes(file)))
    view.dispatch({ effects: identity.reconfigure([]) });
  for (const { name, uri, view } of after.filter((file) => !before.includes(file)))
    view.dispatch({ effects: identity.reconfigure([named(name), client.plugin(uri, "toml")]) });
  documents.value = after;
}

/** Shows a place, with the cursor on it. */
export function reveal(uri: string, position: lsp.Position): void {
  const view = documentAt(uri)?.view;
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

export function focusEditor(): void {
  const { view } = active.peek();
  view.focus();
  view.dom.scrollIntoView({ block: "nearest" });
}

/** Makes an edit of the current text, in any number of files, as one step of undo. */
export function applyEdit({ changes = {} }: lsp.WorkspaceEdit): void {
  asOneStep(() => {
    for (const { uri, view } of documents.peek()) {
      const edits = changes[uri];
      if (edits) view.dispatch({ changes: toChanges(view.state.doc, edits) });
    }
  });
}

/** Asks for an edit and makes it. It is refused if the config changes before the answer comes. */
export async function applyAnswer(ask: () => Promise<lsp.WorkspaceEdit | null>): Promise<void> {
  const before = revision.peek();
  const edit = await ask();
  if (before !== revision.peek()) throw new Error("The text changed meanwhile. Try again.");
  applyEdit(edit ?? {});
}

/** Undoes or redoes a step of the file on show. If another file had to go first, it shows that. */
export function undoOrRedo(direction: Direction): void {
  const { view } = active.peek();
  const changed = replay(direction, view);
  if (changed.length > 0 && !changed.includes(view)) activeView.value = changed[0];
}
