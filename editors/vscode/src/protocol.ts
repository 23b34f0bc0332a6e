// The server's custom methods that the extension uses; docs/protocol.md describes them all.
import {
  NotificationType,
  NotificationType0,
  type Range,
  RequestType,
  RequestType0,
  type TextDocumentIdentifier,
  type WorkspaceEdit,
} from "vscode-languageclient";

export type Scope = "global" | "project" | "drop-in";

/** An undecided file, such as an empty harness.toml, may yet become a config. */
export type Ownership = "ours" | "undecided" | "foreign";

export interface Status {
  /** Empty for a file that is checked but is no config, such as pin-lsp.toml. */
  scope: Scope | "";
  scopeReason: string;
  ownership: Ownership;
  /** A sentence for each part that was not checked. `serverPath` may name a server without it. */
  skipped?: string[];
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

/** A file with neither `text` nor `base64` exists, but was not read. */
export interface SuppliedFile {
  uri: string;
  text?: string;
  base64?: string;
}

export interface Folder {
  uri: string;
  files: SuppliedFile[];
  directories: string[];
  absent: string[];
}

type About = { textDocument: TextDocumentIdentifier };

export const status = new RequestType<About, Status | null, void>("pin/status");
export const describe = new RequestType<About, { harnesses: Harness[] } | null, void>(
  "pin/describe",
);
export const declareScope = new RequestType<About & { scope: Scope }, WorkspaceEdit, void>(
  "pin/declareScope",
);
export const configs = new RequestType0<{ configs: { inputs: string[] }[] }, void>("pin/configs");
export const folder = new NotificationType<Folder>("pin/folder");
export const rescan = new NotificationType0("pin/rescan");

export const addPinKind = "refactor.rewrite.add-pin";
