import { Compartment, type Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { batch, computed, signal } from "@preact/signals";
import type * as lsp from "vscode-languageserver-protocol";
import {
  type Config,
  maxTabs,
  type Scope,
  type Start,
  type TextFile,
  type Tree,
} from "../config/config";
import { textOf } from "../config/entries";
import { nameOf } from "../config/paths";
import { asOneStep, clearHistory, type Direction, record, replay } from "../editor/history";
import { exactText } from "../editor/line-endings";
import { toChanges, toOffset } from "../editor/positions";
import { createView, named } from "../editor/view";
import { client, workspace } from "../server/connection";
import { pathOf, rootOf, supply, uriOf } from "../server/trees";
import { remark } from "./notice";

/** Holds all of an editor that depends on its file's name and place. */
const identity = new Compartment();

/** A file's editor stays the same when the file is renamed or moved. */
export interface Tab {
  path: string;
  view: EditorView;
}

export interface Document extends Tab {
  name: string;
  uri: string;
}

/** The files that have a tab. The first is called the main file. */
export const documents = signal<Document[]>([]);
/** The rest of the open tree. */
export const rest = signal<Omit<Tree, "files">>({ others: [], complete: false });
export const root = computed(() => rootOf("open", rest.value));
export const start = signal<Start>({ at: 0, files: [] });
export const scope = signal<Scope>("auto");
const activeView = signal<EditorView | undefined>(undefined);
export const active = computed(
  () =>
    (documents.value.find(({ view }) => view === activeView.value) ??
      documents.value[0]) as Document,
);
/** Counts the configs that have been opened. */
export const openings = signal(0);
/** Counts changes to the config: its text, its files, its scope or its starting point. */
export const edits = signal(0);
const tabsGained = signal(0);
/** Changes whenever the server's answers may. */
export const revision = computed(() => edits.value + tabsGained.value);
export const cursorMoves = signal(0);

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

export function fileOf({ path, view }: Tab): TextFile {
  return { path, text: exactText(view.state) };
}

export function currentConfig(): Config {
  const files = documents.value.map(fileOf);
  return { scope: scope.value, files, ...rest.value, start: start.value };
}

/** `at` is when the config was as it is given. */
export function loadConfig(config: Config, at: number): void {
  const { files, others, complete } = config;
  batch(() => {
    for (const view of views.splice(0)) view.destroy();
    documents.value = [];
    rest.value = { others, complete };
    start.value = config.start ?? { at, files };
    scope.value = config.scope;
    arrange(files.map(newTab));
    clearHistory();
    openings.value++;
    edits.value++;
  });
}

export function setScope(next: Scope): void {
  batch(() => {
    scope.value = next;
    tellScope();
    edits.value++;
  });
}

/** Makes the present text what Changes compares with. */
export function startFromHere(): void {
  batch(() => {
    start.value = { at: Date.now(), files: documents.value.map(fileOf) };
    tellScope();
    edits.value++;
  });
}

/** The scope holds for the main file, and for the main file at the starting point. */
function tellScope(): void {
  const earlier = uriOf(rootOf("start", rest.value), start.value.files[0]?.path ?? "");
  const globs = [mainDocument().uri, earlier].map((uri) =>
    decodeURIComponent(uri.slice("file://".length)).replace(/[\\*?[\]{}]/g, "\\$&"),
  );
  const told = scope.value === "auto" ? [] : globs.map((glob) => [glob, scope.value]);
  workspace.configure({ scopes: Object.fromEntries(told) });
}

export function newTab({ path, text }: TextFile): Tab {
  const listener = EditorView.updateListener.of((update) => {
    if (update.docChanged) edits.value++;
    else if (update.selectionSet) cursorMoves.value++;
  });
  const view = createView(text, [identity.of([]), additions, listener]);
  views.push(view);
  return { path, view };
}

/** Puts tabs in the place of others, or else at the end, as a step that can be undone. */
export function replaceTabs(removed: Tab[], added: Tab[]): void {
  const found = documents.peek().findIndex(({ view }) => view === removed[0]?.view);
  const index = found < 0 ? documents.peek().length : found;
  const shownBefore = active.peek();
  // Files may gain tabs before this is undone, so it must not restore the whole list.
  const replace = (count: number, tabs: Tab[], shown?: Tab) =>
    batch(() => {
      arrange((documents.peek() as Tab[]).toSpliced(index, count, ...tabs));
      activeView.value = shown?.view;
      edits.value++;
    });
  const change = {
    undo: () => replace(added.length, removed, shownBefore),
    redo: () => replace(removed.length, added, added[0]),
  };
  change.redo();
  record(change);
}

/** Gives a tab to each of these files that has none yet, and is text. */
export function giveTabs(paths: Set<string>): void {
  const { others, complete } = rest.peek();
  const gained = others
    .filter(({ path }) => paths.has(path))
    .map((entry) => ({ path: entry.path, text: textOf(entry) }))
    .filter((file): file is TextFile => file.text !== undefined)
    .slice(0, Math.max(0, maxTabs - documents.peek().length));
  if (gained.length === 0) return;
  const hasTab = new Set(gained.map(({ path }) => path));
  batch(() => {
    rest.value = { others: others.filter(({ path }) => !hasTab.has(path)), complete };
    start.value = { ...start.value, files: [...start.value.files, ...gained] };
    arrange([...documents.value, ...gained.map(newTab)]);
    tabsGained.value++;
  });
}

/** Gives each tab its address, and makes the server's disk and documents match. */
function arrange(tabs: Tab[]): void {
  const before = documents.peek();
  const after = tabs.map(({ path, view }) => {
    const same = before.find((file) => file.view === view && file.path === path);
    return same ?? { path, view, name: nameOf(path), uri: uriOf(root.peek(), path) };
  });
  for (const { view } of before.filter((file) => !after.includes(file)))
    view.dispatch({ effects: identity.reconfigure([]) });
  documents.value = after;
  tellScope();
  const onDisk = after.map(({ path }) => ({ path }));
  supply("open", rest.peek(), onDisk);
  for (const { name, uri, view } of after.filter((file) => !before.includes(file)))
    view.dispatch({ effects: identity.reconfigure([named(name), client.plugin(uri, "toml")]) });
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
  if (!documentAt(uri)) remark.value = noTab(uri);
}

/** The name by which the page calls a file. It is the whole path where two have one name. */
export function labelOf(uri: string): string {
  const path = pathOf(root.value, uri);
  const isNamesake = (file: Document) => file.name === nameOf(path) && file.path !== path;
  return documents.value.some(isNamesake) ? path : nameOf(path);
}

function noTab(uri: string): string {
  return `${labelOf(uri)} has no tab here. Only TOML and YAML files in UTF-8 have one.`;
}

export function focusEditor(): void {
  const { view } = active.peek();
  view.focus();
  view.dom.scrollIntoView({ block: "nearest" });
}

/** Makes an edit of the current text, in any number of files, as one step of undo. */
export function applyEdit({ changes = {} }: lsp.WorkspaceEdit): void {
  const unopened = Object.keys(changes).find((uri) => !documentAt(uri));
  if (unopened) throw new Error(`Nothing was changed. ${noTab(unopened)}`);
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
