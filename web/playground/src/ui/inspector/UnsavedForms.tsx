import type { Harness, Written } from "../../server/protocol";
import { harnessesBeside } from "../../state/checks";
import { documents, reveal } from "../../state/documents";
import { isSameHarness, type Subject, subjectOf, unsavedForms } from "../../state/typed";
import { Button, Callout } from "../controls";
import { showDialog } from "../dialog";

/** A reminder of each form that has unsaved text, except the one on show. */
export function UnsavedForms({ shown, showForm }: { shown?: Subject; showForm(): void }) {
  const show = async (subject: Subject, values: Written) => {
    const harness = await find(subject);
    if (!harness) return showText(subject.name, values);
    reveal(harness.uri, harness.range.start);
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

async function find(subject: Subject): Promise<Harness | undefined> {
  const file = documents.value.find(({ view }) => view === subject.header.view);
  if (!file) return undefined;
  const all = await harnessesBeside(file).catch(() => []);
  return all.find(
    (each) => each.uri === file.uri && isSameHarness(subject, subjectOf(each, file.view)),
  );
}

function showText(name: string, values: Written) {
  return showDialog(`Unsaved text of ${name}`, (close) => (
    <>
      <p>This harness was not found in its file. Copy what you want to keep.</p>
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
