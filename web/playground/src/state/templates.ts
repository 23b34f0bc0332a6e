// A file is a template by its name, and pasted text brings no name along.
import type { Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { effect, untracked } from "@preact/signals";
import { severityOf } from "../editor/diagnostics";
import { toOffset } from "../editor/positions";
import { checked, type Report } from "./checks";
import { type Document, extendEditors, rest } from "./documents";
import { renameFile } from "./files";
import { inform, reportError } from "./notice";

/** The start of one of Go's actions. No placeholder of the daemon starts so. */
const action = /\{\{-?\s*([.$]|\/\*|(if|else|end|range|with|define|template|env|include\w*)\s)/;

/** Texts that were pasted in place of all that an editor held. */
const pasted = new WeakSet<Text>();

/** Whether a plain file has an error on a line with an action. */
export function looksLikeTemplate({ file, problems }: Report): boolean {
  const { doc } = file.view.state;
  const errors = problems.filter(({ diagnostic }) => severityOf(diagnostic) === "error");
  const lines = errors.map(({ diagnostic }) => doc.lineAt(toOffset(doc, diagnostic.range.start)));
  return file.name.endsWith(".toml") && lines.some(({ text }) => action.test(text));
}

export function makeTemplate(file: Document): void {
  try {
    renameFile(file, `${file.name}.tmpl`);
    inform(`${file.name} is now ${file.name}.tmpl, so that it is checked as a template.`);
  } catch (error) {
    reportError(error);
  }
}

/** Renames a file that a template is pasted over. A file of a folder keeps its name. */
export function renamePastedTemplates(): void {
  extendEditors(
    EditorView.updateListener.of(({ transactions, changes, state }) => {
      const isPaste = transactions.some((transaction) => transaction.isUserEvent("input.paste"));
      let kept = 0;
      changes.iterGaps((_from, _to, length) => {
        kept += length;
      });
      if (isPaste && kept === 0) pasted.add(state.doc);
    }),
  );
  effect(() => {
    for (const report of checked.value?.reports ?? []) {
      const wasPasted = pasted.delete(report.file.view.state.doc);
      if (wasPasted && rest.peek().others.length === 0 && looksLikeTemplate(report))
        untracked(() => makeTemplate(report.file));
    }
  });
}
