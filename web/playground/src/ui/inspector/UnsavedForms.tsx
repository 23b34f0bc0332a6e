import { offsetNow } from "../../editor/places";
import type { Written } from "../../server/protocol";
import { documents, reveal } from "../../state/documents";
import { targetOf } from "../../state/harness-edits";
import { isSameHarness, type Subject, unsavedForms } from "../../state/typed";
import { Button, Callout } from "../controls";
import { showDialog } from "../dialog";

/** A reminder of each form that has unsaved text, except the one on show. */
export function UnsavedForms({ shown, showForm }: { shown?: Subject; showForm(): void }) {
  const show = (subject: Subject, values: Written) => {
    const isOpen = documents.value.some(({ view }) => view === subject.header.view);
    if (!isOpen || offsetNow(subject.header) === null) {
      void showText(subject.name, values);
      return;
    }
    const { textDocument, position } = targetOf(subject);
    reveal(textDocument.uri, position);
    showForm();
  };
  return unsavedForms.entries.value
    .filter(({ subject }) => !shown || !isSameHarness(subject, shown))
    .map(({ subject, typed }, index) => (
      <Callout key={index} tone="warning">
        <p class="wide">The form of {subject.name} is not saved.</p>
        <Button label="Show" look="small" onClick={() => show(subject, typed.values)} />
        <Button
          label="Discard"
          look="quiet small"
          onClick={() => unsavedForms.set(subject, undefined)}
        />
      </Callout>
    ));
}

function showText(name: string, values: Written) {
  return showDialog(`Unsaved text of ${name}`, (close) => (
    <>
      <p>The header of this harness was removed. Copy what you want to keep.</p>
      {Object.entries(values).map(([key, value]) => (
        <label key={key} class="field">
          <span>{key}</span>
          <textarea readOnly value={String(value)} />
        </label>
      ))}
      <div class="actions">
        <Button label="Close" onClick={() => close()} />
      </div>
    </>
  ));
}
