// The server's own methods, as docs/protocol.md defines them.
import type * as lsp from "vscode-languageserver-protocol";

export interface Status {
  scope: string;
  scopeReason: string;
  ownership: "ours" | "undecided" | "foreign";
  hasSecrets: boolean;
  dropInDirectory?: string;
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
  witness?: string;
  summary?: string;
  written?: Written;
}

export interface Verdict {
  outcome: string;
  mismatch?: object;
  reason: string;
  consequence: string;
  follows: string;
  accept_served?: string;
}

type Target = { textDocument: lsp.TextDocumentIdentifier };

/** Each request that the page makes, with its parameters and result. */
export interface Requests {
  "pin/status": [Target, Status];
  "pin/routes": [object, RouteTable];
  "pin/describe": [Target & { position?: lsp.Position }, { harnesses: Harness[] } | null];
  "pin/simulate": [
    Target & { harness: string; servedModel: string; servedProvider: string },
    Verdict,
  ];
  "pin/edit": [Target & { harness: string; key: string; value: unknown }, lsp.WorkspaceEdit];
  "textDocument/codeAction": [lsp.CodeActionParams, lsp.CodeAction[] | null];
  "textDocument/completion": [
    lsp.CompletionParams,
    lsp.CompletionItem[] | lsp.CompletionList | null,
  ];
}
