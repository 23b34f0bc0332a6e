import { setDiagnostics } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-protocol";
import { toSpan } from "./positions";

/** A change that the server offers, ready to be made. */
export interface Offer {
  title: string;
  preferred: boolean;
  apply(): void;
}

export interface Problem {
  diagnostic: lsp.Diagnostic;
  fixes: Offer[];
}

export const severities = ["error", "warning", "info"] as const;
export type Severity = (typeof severities)[number];

export function severityOf({ severity = 1 }: lsp.Diagnostic): Severity {
  return severities[severity - 1] ?? "info";
}

export function messageOf({ message }: lsp.Diagnostic): string {
  return typeof message === "string" ? message : message.value;
}

export function showDiagnostics(view: EditorView, problems: readonly Problem[]): void {
  const marks = problems.map(({ diagnostic, fixes }) => ({
    ...toSpan(view.state.doc, diagnostic.range),
    severity: severityOf(diagnostic),
    message: messageOf(diagnostic),
    actions: fixes.map(({ title, apply }) => ({ name: title, apply })),
  }));
  view.dispatch(setDiagnostics(view.state, marks));
}
