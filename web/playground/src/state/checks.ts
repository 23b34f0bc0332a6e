import { batch, effect, signal, untracked } from "@preact/signals";
import type * as lsp from "vscode-languageserver-protocol";
import { type Offer, type Problem, showDiagnostics } from "../editor/diagnostics";
import { toPosition, toRange } from "../editor/positions";
import { connection, markHealthy, request, workspace } from "../server/connection";
import type { Harness, RouteTable, Status } from "../server/protocol";
import {
  active,
  applyEdits,
  cursorMoves,
  type Document,
  documents,
  focusEditor,
  moveDropIns,
  reveal,
  revision,
} from "./documents";
import { reportError } from "./notice";

export interface Report {
  file: Document;
  status: Status;
  problems: Problem[];
}

export type Inspection =
  | { harness: Harness; offers: Offer[] }
  | { harness?: undefined; all: Harness[] };

/** The latest finished check: a report for each file. */
export const checked = signal<{ revision: number; reports: Report[] } | undefined>(undefined);
/** The harness under the cursor or, outside any, all of them. */
export const inspection = signal<Inspection | undefined>(undefined);
export const routeTable = signal<RouteTable | undefined>(undefined);

let running = false;
let outdated = false;
let greeted: Document | undefined;

/** Checks on every change, with no delay. Changes made during a check share the next one. */
export function checkContinuously(): void {
  effect(() => {
    void [revision.value, cursorMoves.value, active.value];
    if (connection.value.phase === "ready") void untracked(refresh);
  });
}

async function refresh(): Promise<void> {
  outdated = true;
  if (running) return;
  running = true;
  while (outdated && connection.peek().phase === "ready") {
    outdated = false;
    await checkAndInspect().catch((error) => {
      if (connection.peek().phase === "ready" && !outdated) reportError(error);
    });
  }
  running = false;
}

async function checkAndInspect(): Promise<void> {
  const asked = revision.peek();
  const last = checked.peek();
  const fresh =
    last?.revision === asked ? undefined : await Promise.all(documents.peek().map(check));
  if (fresh && asked === revision.peek()) moveDropIns(fresh[0]?.status.dropInDirectory);
  if (asked !== revision.peek()) return;
  if (fresh) {
    for (const { file, problems } of fresh) showDiagnostics(file.view, problems);
    checked.value = { revision: asked, reports: fresh };
  }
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

async function check(file: Document): Promise<Report> {
  // The server answers in order, so by this reply it has published the file's diagnostics.
  const status = await request("pin/status", { textDocument: { uri: file.uri } });
  const diagnostics = workspace.getFile(file.uri)?.diagnostics ?? [];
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
  const firstSight = greeted !== documents.peek()[0];
  greeted = documents.peek()[0];

  const [here, actions] = await Promise.all([
    request("pin/describe", { textDocument, position: toPosition(doc, head) }),
    codeActions(file, "refactor", head, head),
  ]);
  const harness = here?.harnesses[0];
  if (harness) return { harness, offers: actions.map(toOffer) };

  const all = (await request("pin/describe", { textDocument }))?.harnesses ?? [];
  // A config that was just opened shows its first harness, unless its reader is already at work.
  const first = all.find(({ uri }) => uri === file.uri);
  if (first && firstSight && !outdated && !file.view.hasFocus) reveal(first.uri, first.range.start);
  return { all };
}

async function codeActions(
  file: Document,
  kind: string,

  from: number,
  to: number,
) {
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
    applyEdits([edit]);
    focusEditor();
  };
  return { title, preferred: isPreferred, apply };
}
