// The server's custom methods that the extension uses; docs/protocol.md describes them all.
import {
  type Range,
  RequestType,
  type TextDocumentIdentifier,
  type WorkspaceEdit,
} from "vscode-languageclient";

export type Scope = "global" | "project" | "drop-in";

export interface Status {
  scope: Scope;
  scopeReason: string;
  /** An undecided file, such as an empty harness.toml, may yet become a config. */
  ownership: "ours" | "undecided" | "foreign";
  catalogDate: string;
  catalogStale: boolean;
  version: string;
}

export interface Harness {
  name: string;
  harness: string;
  uri: string;
  range: Range;
  model_pin?: object;
}

type About = { textDocument: TextDocumentIdentifier };

export const status = new RequestType<About, Status | null, void>("pin/status");
export const describe = new RequestType<About, { harnesses: Harness[] } | null, void>(
  "pin/describe",
);
export const declareScope = new RequestType<About & { scope: Scope }, WorkspaceEdit, void>(
  "pin/declareScope",
);

export const addPinKind = "refactor.rewrite.add-pin";
