import { useSignal } from "@preact/signals";
import { Lock } from "lucide";
import { messageOf, severityOf } from "../../editor/diagnostics";
import type { Written } from "../../server/protocol";
import { type HarnessInspection, type Report, settled } from "../../state/checks";
import { edits } from "../../state/documents";
import { editHarness } from "../../state/harness-edits";
import { reasonOf } from "../../state/notice";
import { isSameHarness, type Subject, unsavedForms } from "../../state/typed";
import { Button, Callout, TextField } from "../controls";
import { confirm } from "../dialog";
import { Icon, type Tone } from "../Icon";
import { count } from "../words";

type Key = keyof Written;
type Result = { tone: Tone; text: string };

export function HarnessForm({ harness, subject }: HarnessInspection) {
  // A result is true only of one harness in one version of the text.
  const result = useSignal<(Result & { subject: Subject; edits: number }) | undefined>(undefined);
  const saving = useSignal(false);
  const written: Written = { enabled: harness.enabled, ...harness.written };
  const unsaved = unsavedForms.get(subject);
  const shown = { ...written, ...unsaved?.values };
  const last = result.value;
  const shownResult = last?.edits === edits.value && isSameHarness(last.subject, subject) && last;

  const change = (key: Key, value: string | boolean) => {
    const { values, replaces } = unsavedForms.get(subject) ?? {};
    keepUnsaved(
      subject,
      { ...values, [key]: value },
      { [key]: written[key], ...replaces },
      written,
    );
    result.value = undefined;
  };
  const isTemplated = (key: Key) => harness.unknown?.includes(key);
  const text = (key: Exclude<Key, "enabled">) => ({
    value: shown[key] ?? "",
    onInput: (value: string) => change(key, value),
    ...(isTemplated(key) && {
      value: "",
      placeholder: "The template decides this",
      readOnly: true,
    }),
  });
  const submit = async (event: Event) => {
    event.preventDefault();
    if (saving.value || (!unsaved && shownResult)) return;
    saving.value = true;
    const outcome = await save(subject, written).catch(
      (error): Result => ({ tone: "error", text: reasonOf(error) }),
    );
    saving.value = false;
    result.value = outcome && { ...outcome, subject, edits: edits.peek() };
  };
  const revert = () => {
    unsavedForms.set(subject, undefined);
    result.value = undefined;
  };

  return (
    <form class="stack" onSubmit={submit}>
      <TextField label="Description" {...text("description")} />
      <TextField label="Working directory" code {...text("workdir")} />
      <TextField label="Prompt" rows={3} {...text("prompt")} />
      <label class="check-field">
        <input
          type="checkbox"
          checked={shown.enabled}
          disabled={isTemplated("enabled")}
          onChange={(event) => change("enabled", event.currentTarget.checked)}
        />
        Enabled
      </label>
      <div>
        <TextField
          label="Model"
          code
          describedBy={harness.summary && "pinned-note"}
          {...text("model")}
        />
        {harness.summary && <PinnedNote summary={harness.summary} />}
      </div>
      <div class="actions">
        {unsaved && <Button label="Revert" look="quiet" onClick={revert} />}
        <Button label="Save" look="primary" submits />
      </div>
      {shownResult && (
        <div key={shownResult.text} ref={bringIntoView}>
          <Callout tone={shownResult.tone}>{shownResult.text}</Callout>
        </div>
      )}
    </form>
  );
}

function bringIntoView(element: HTMLElement | null): void {
  // The element is not on the page yet.
  queueMicrotask(() => element?.scrollIntoView({ block: "nearest" }));
}

function PinnedNote({ summary }: { summary: string }) {
  return (
    <div id="pinned-note" class="pinned-note">
      <Icon of={Lock} />
      <div>
        <code>{summary}</code>
        <p>
          The pin is read-only in this form, and a model beside it is refused. Change the pin in the
          file.
        </p>
      </div>
    </div>
  );
}

function keysOf(values: Written): Key[] {
  return Object.keys(values) as Key[];
}

/** Keeps the values that differ from what the file holds. */
function keepUnsaved(subject: Subject, values: Written, replaces: Written, inFile: Written): void {
  const keys = keysOf(values).filter((key) => values[key] !== (inFile[key] ?? ""));
  const only = (all: Written) => Object.fromEntries(keys.map((key) => [key, all[key]]));
  const kept = { values: only(values), replaces: only(replaces) };
  unsavedForms.set(subject, keys.length > 0 ? kept : undefined);
}

/** An emptied field removes its key. There is no result if the user decides not to save. */
async function save(subject: Subject, written: Written): Promise<Result | undefined> {
  const unsaved = unsavedForms.get(subject);
  if (!unsaved) return { tone: "info", text: "Nothing has changed." };
  const { values, replaces } = unsaved;
  const overwritten = keysOf(values).filter((key) => written[key] !== replaces[key]);
  const question = {
    title: "Replace the file’s text?",
    text: `Since you typed in the form, the file has a new ${overwritten.join(" and ")}.`,
    action: "Replace",
  };
  if (overwritten.length > 0 && !(await confirm(question))) return undefined;

  const errorsBefore = errorsIn(await settled());
  const changes = Object.entries(values).map(([key, value]) => ({
    key,
    value: value === "" ? null : value,
  }));
  await editHarness(subject, changes);
  const errors = errorsIn(await settled());
  // The user may have typed on while the save was under way.
  const now = unsavedForms.get(subject);
  const saved = { ...written, ...values };
  if (now) keepUnsaved(subject, now.values, saved, saved);
  return resultOf(errors, errorsBefore);
}

function errorsIn(reports: Report[]): string[] {
  return reports
    .flatMap(({ problems }) => problems.map(({ diagnostic }) => diagnostic))
    .filter((diagnostic) => severityOf(diagnostic) === "error")
    .map(messageOf);
}

function resultOf(errors: string[], errorsBefore: string[]): Result {
  if (errors.length === 0) return { tone: "ok", text: "Saved to the file." };
  const added = errors.find((message) => !errorsBefore.includes(message));
  if (added) return { tone: "warning", text: `Saved, but the change causes an error: ${added}` };
  return { tone: "warning", text: `Saved, but the config has ${count(errors.length, "error")}.` };
}
