import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type * as lsp from "vscode-languageserver-protocol";
import { isTomlName, isYamlName } from "../config/paths";
import { type Offer, type Problem, showDiagnostics } from "../editor/diagnostics";
import { toPosition, toRange } from "../editor/positions";
import { connection, markHealthy, request, workspace } from "../server/connection";
import type { Harness, RouteTable, Status } from "../server/protocol";
import { configsBelow, type Found, pathOf } from "../server/trees";
import {
  active,
  applyEdit,
  cursorMoves,
  type Document,
  documentAt,
  documents,
  focusEditor,
  giveTabs,
  mainDocument,
  openings,
  reveal,
  revision,
  root,
} from "./documents";
import { remark, reportError } from "./notice";
import { type Subject, subjectOf } from "./typed";
import { until } from "./until";

export interface Report {
  file: Document;
  status: Status;
  problems: Problem[];
}

export interface HarnessInspection {
  harness: Harness;
  subject: Subject;
  offers: Offer[];
}

export type Inspection = HarnessInspection | { harness?: undefined; all: Harness[] };

interface Check {
  revision: number;
  configs: Found[];
  /** There is one for each tab. */
  reports: Report[];
  /** The problems of files that can have no tab. */
  elsewhere: { uri: string; problem: Problem }[];
}

/** The latest finished check. */
export const checked = signal<Check | undefined>(undefined);
/** The harness under the cursor or, outside any, all of them. */
export const inspection = signal<Inspection | undefined>(undefined);
export const routeTable = signal<RouteTable | undefined>(undefined);

/** Whether the reports are of the text as it now stands. */
export const isChecked = computed(() => checked.value?.revision === revision.value);
/** Whether the inspection may be about to change. */
export const inspecting = signal(true);
/** Shows the fleet although the cursor is in a harness. It lasts until the cursor moves. */
export const fleetWanted = signal(false);

let running = false;
let outdated = false;
/** The config whose first harness has been shown. */
let greeted = 0;

export function reportOn(file: Document): Report | undefined {
  return checked.value?.reports.find((report) => report.file.view === file.view);
}

/** The config that a file is a part of, or else the first tab's that reads it. */
export function configOf({ path }: Document): Found | undefined {
  const holding = (wanted: string) =>
    checked.value?.configs.find(({ files }) => files.includes(wanted));
  const ofTabs = () => documents.value.map((file) => holding(file.path));
  return holding(path) ?? ofTabs().find((config) => config?.inputs.includes(path));
}

/** The first file of the config that the inspector shows. */
export const configOnShow = computed(() => {
  const files = configOf(active.value)?.files ?? [];
  const tabs = files.map((path) => documents.value.find((file) => file.path === path));
  return tabs.find(Boolean) ?? mainDocument();
});

/** The files that a user may want to edit: those of the configs, and the settings that they read. */
export function worthATab(configs: Found[]): string[] {
  return configs.flatMap(({ files, settings, inputs }) =>
    files.concat(settings ?? [], inputs.filter(isYamlName)),
  );
}

/** Waits until the text as it now stands is checked, or the checker has failed. */
async function checkEnded(): Promise<void> {
  await until(() => isChecked.value || connection.value.phase === "failed");
}

/** Waits for the reports on the text as it now stands. */
export async function settled(): Promise<Report[]> {
  await checkEnded();
  if (!isChecked.peek()) throw new Error("The checker is not running.");
  return checked.peek()?.reports ?? [];
}

/** Checks on every change, with no delay. Changes made during a check share the next one. */
export function checkContinuously(): void {
  effect(() => {
    void [cursorMoves.value, active.value];
    fleetWanted.value = false;
  });
  effect(() => {
    void [revision.value, cursorMoves.value, active.value];
    remark.value = "";
  });
  effect(() => {
    void [revision.value, cursorMoves.value, active.value, fleetWanted.value];
    if (connection.value.phase === "ready") void untracked(refresh);
  });
}

async function refresh(): Promise<void> {
  outdated = true;
  if (running) return;
  running = true;
  inspecting.value = true;
  while (outdated && connection.peek().phase === "ready") {
    outdated = false;
    await checkAndInspect().catch((error) => {
      if (connection.peek().phase === "ready" && !outdated) reportError(error);
    });
  }
  running = false;
  inspecting.value = false;
}

async function checkAndInspect(): Promise<void> {
  const asked = revision.peek();
  if (checked.peek()?.revision !== asked) await checkAll(asked);
  if (asked !== revision.peek()) return;
  const [inspected, routes] = await Promise.all([
    inspect(active.peek()),
    routeTable.peek() ?? request("pin/routes", {}),
  ]);
  markHealthy();
  if (outdated) return;
  batch(() => {
    inspection.value = inspected;
    routeTable.value = routes;
  });
}

async function checkAll(asked: number): Promise<void> {
  const top = root.peek();
  const [configs, ...reports] = await Promise.all([
    configsBelow(top),
    ...documents.peek().map(check),
  ]);
  if (asked !== revision.peek()) return;
  const elsewhere = [...workspace.diagnostics]
    .filter(([uri]) => uri.startsWith(`${top}/`) && !documentAt(uri))
    .flatMap(([uri, all]) =>
      all.map((diagnostic) => ({ uri, problem: { diagnostic, fixes: [] } })),
    );
  const faulty = elsewhere.map(({ uri }) => pathOf(top, uri)).filter(isTomlName);
  giveTabs(new Set([...worthATab(configs), ...faulty]));
  if (asked !== revision.peek()) return;
  for (const { file, problems } of reports) showDiagnostics(file.view, problems);
  checked.value = { revision: asked, configs, reports, elsewhere };
}

async function check(file: Document): Promise<Report> {
  // The server answers in order, so by this reply it has published the file's diagnostics.
  const status = await request("pin/status", { textDocument: { uri: file.uri } });
  const diagnostics = workspace.diagnostics.get(file.uri) ?? [];
  const actions =
    diagnostics.length > 0
      ? await codeActions(file, "quickfix", 0, file.view.state.doc.length)
      : [];
  const byProblem = Map.groupBy(
    actions.flatMap((action) =>
      (action.diagnostics ?? []).map((diagnostic) => ({ diagnostic, action })),
    ),
    ({ diagnostic }) => identify(diagnostic),
  );
  const problems = diagnostics.map((diagnostic) => ({
    diagnostic,
    fixes: (byProblem.get(identify(diagnostic)) ?? []).map(({ action }) => toOffer(action)),
  }));
  return { file, status, problems };
}

function identify({ range: { start, end }, code, message }: lsp.Diagnostic): string {
  return JSON.stringify([start.line, start.character, end.line, end.character, code, message]);
}

async function inspect(file: Document): Promise<Inspection> {
  const textDocument = { uri: file.uri };
  const { doc, selection } = file.view.state;
  const { head } = selection.main;
  const firstSight = greeted !== openings.peek();
  greeted = openings.peek();

  const [here, actions] = await Promise.all([
    request("pin/describe", { textDocument, position: toPosition(doc, head) }),
    codeActions(file, "refactor", head, head),
  ]);
  const harness = here?.harnesses[0];
  if (harness && !fleetWanted.peek())
    return { harness, subject: subjectOf(harness, file.view), offers: actions.map(toOffer) };

  const all = await harnessesBeside(configOnShow.peek());
  // A config that was just opened shows its first harness, unless its reader is already at work.
  const first = all.find(({ uri }) => uri === file.uri);
  if (first && firstSight && !outdated && !file.view.hasFocus) reveal(first.uri, first.range.start);
  return { all };
}

/** All harnesses of the config that the file is a part of. */
export async function harnessesBeside({ uri }: Document): Promise<Harness[]> {
  const described = await request("pin/describe", { textDocument: { uri } });
  return described?.harnesses ?? [];
}

async function codeActions(file: Document, kind: string, from: number, to: number) {
  const actions = await request("textDocument/codeAction", {
    textDocument: { uri: file.uri },
    range: toRange(file.view.state.doc, from, to),
    context: { diagnostics: [], only: [kind] },
  });
  return actions ?? [];
}

function toOffer({ title, isPreferred = false, edit = {} }: lsp.CodeAction): Offer {
  const madeFor = revision.peek();
  const apply = () => {
    if (madeFor !== revision.peek()) return;
    const [uri, edits] = Object.entries(edit.changes ?? {})[0] ?? [];
    if (uri && edits?.[0]) reveal(uri, edits[0].range.start);
    applyEdit(edit);
    focusEditor();
  };
  return { title, preferred: isPreferred, apply };
}
