// The server's own methods, as docs/protocol.md defines them.
import type * as lsp from "vscode-languageserver-protocol";

/** The kind of completion item that the server gives to a header. */
export const headerKind = 9;

export interface Status {
  scope: string;
  scopeReason: string;
  ownership: "ours" | "undecided" | "foreign";
  hasSecrets: boolean;
  /** What could not be checked, because it is out of sight. */
  skipped?: string[];
  catalogDate: string;
  version: string;
}

export interface RouteTable {
  routes: string[];
  kinds: { name: string; cells: { offered: boolean; evidence: string }[] }[];
}

export interface Written {
  description?: string;
  workdir?: string;
  prompt?: string;
  enabled?: boolean;
  model?: string;
}

export interface Pin {
  route: string;
  model: string;
  providers?: string[];
  [key: string]: unknown;
}

export interface Compliance {
  state: "complies" | "not-assessed" | "exempt" | "breach" | "unknown";
  reason?: string;
  breaches?: string[];
  not_assessed?: string[];
}

export interface Harness {
  name: string;
  harness: string;
  enabled: boolean;
  schedule?: string;
  triggers?: string[];
  model_pin?: Pin;
  defaulted?: string[];
  evidence?: string;
  routing?: object;
  uri: string;
  range: lsp.Range;
  faulty: boolean;
  /** Only some renderings of its template have it. */
  conditional?: boolean;
  /** The keys whose value a template decides. */
  unknown?: string[];
  witness?: string;
  summary?: string;
  written?: Written;
  policy?: Compliance;
}

export interface Verdict {
  outcome: string;
  mismatch?: object;
  reason: string;
  consequence: string;
  follows: string;
  accept_served?: string;
}

export interface ProviderRow {
  slug: string;
  name: string;
  order?: number;
  price?: { input: number; output: number };
  priceText: string;
  context?: number;
  contextText: string;
  tools: boolean | null;
  zeroRetention: string;
  retentionRank: number;
  caveat?: string;
  problem?: string;
  forbidden?: boolean;
}

/** A start and an end, in minutes since the start of the week. */
export type Span = [number, number];

export interface TimetableRow extends lsp.Location {
  name: string;
  written: string;
  count: number;
  firings?: Span[];
  colliding?: Span[];
  open?: Span[];
  unplaced?: string;
}

export interface Collision {
  names: string[];
  size: number;
  first: number;
  times: number;
  interval?: string;
  uncertain?: boolean;
}

export interface Week {
  start: string;
  days: number[];
  rows: TimetableRow[];
  moreRows: number;
  collisions: Collision[];
  moreCollisions: number;
  uncompared: string[];
  partial: boolean;
}

export type PinValue = string | boolean | string[] | Pin | null;

export interface PinChange {
  harness: string;
  effect: "weaker" | "changed" | "stronger";
  key: string;
  old: PinValue;
  new: PinValue;
  reason: string;
  location?: lsp.Location;
}

export interface Folder {
  uri: string;
  complete: boolean;
  files: { uri: string; text?: string; base64?: string }[];
  directories: string[];
}

export interface ListedConfig {
  main?: string;
  dropIns: string[];
  settings?: string;
  inputs: string[];
  dropInDirectory?: string;
  partial?: boolean;
}

export interface KeyChange {
  key: string;
  value: unknown;
  operation?: "set" | "add" | "remove";
}

type Target = { textDocument: lsp.TextDocumentIdentifier };
export type HarnessTarget = lsp.TextDocumentPositionParams;

/** Each request that the page makes, with its parameters and result. */
export interface Requests {
  "pin/status": [Target, Status];
  "pin/routes": [object, RouteTable];
  "pin/describe": [Target & { position?: lsp.Position }, { harnesses: Harness[] } | null];
  "pin/simulate": [HarnessTarget & { servedModel: string; servedProvider: string }, Verdict];
  "pin/edit": [HarnessTarget & { changes: KeyChange[] }, lsp.WorkspaceEdit];
  "pin/providers": [HarnessTarget, { providers: ProviderRow[] }];
  "pin/audit": [Target, { markdown: string }];
  "pin/timetable": [Target, Week];
  "pin/diff": [Target & { before?: lsp.TextDocumentIdentifier }, { changes: PinChange[] }];
  "pin/configs": [object, { configs: ListedConfig[] }];
  "textDocument/formatting": [lsp.DocumentFormattingParams, lsp.TextEdit[] | null];
  "textDocument/definition": [lsp.DefinitionParams, lsp.Location | null];
  "textDocument/prepareRename": [lsp.PrepareRenameParams, { placeholder: string } | null];
  "textDocument/rename": [lsp.RenameParams, lsp.WorkspaceEdit | null];
  "textDocument/codeAction": [lsp.CodeActionParams, lsp.CodeAction[] | null];
  "textDocument/completion": [
    lsp.CompletionParams,
    lsp.CompletionItem[] | lsp.CompletionList | null,
  ];
}
