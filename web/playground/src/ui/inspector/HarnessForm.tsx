import { Lock } from "lucide";
import { useState } from "preact/hooks";
import { request } from "../../server/connection";
import type { Harness, Written } from "../../server/protocol";
import { applyEdits, revision } from "../../state/documents";
import { reasonOf } from "../../state/notice";
import { Button, Callout, TextField } from "../controls";
import { Icon } from "../Icon";

export function HarnessForm({ harness }: { harness: Harness }) {
  const [typed, setTyped] = useState<Written>({});
  const [result, setResult] = useState<{ tone: "ok" | "error"; text: string } | undefined>(
    undefined,
  );
  const written = { enabled: harness.enabled, ...harness.written };
  const shown = { ...written, ...typed };
  const changes = Object.entries(typed).filter(
    ([key, value]) => value !== (written[key as keyof Written] ?? ""),
  );

  const replace = (next: Written) => {
    setTyped(next);
    setResult(undefined);
  };
  const text = (key: "description" | "workdir" | "model") => ({
    value: shown[key] ?? "",
    onInput: (value: string) => replace({ ...typed, [key]: value }),
  });
  const submit = async (event: Event) => {
    event.preventDefault();
    try {
      await save(harness, changes);
      setTyped({});
      setResult({
        tone: "ok",
        text: changes.length > 0 ? "Saved to the file." : "Nothing has changed.",
      });
    } catch (error) {
      setResult({ tone: "error", text: reasonOf(error) });
    }
  };

  return (
    <form class="stack" onSubmit={submit}>
      <TextField label="Description" {...text("description")} />
      <TextField label="Working directory" code {...text("workdir")} />
      <label class="field">
        <span>Prompt</span>
        <textarea
          rows={3}
          value={shown.prompt ?? ""}
          onInput={(event) => replace({ ...typed, prompt: event.currentTarget.value })}
        />
      </label>
      <label class="check-field">
        <input
          type="checkbox"
          checked={shown.enabled}
          onChange={(event) => replace({ ...typed, enabled: event.currentTarget.checked })}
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
        {harness.summary && (
          <div id="pinned-note" class="pinned-note">
            <Icon of={Lock} />
            <div>
              <code>{harness.summary}</code>
              <p>
                The pin is read-only in this form, and a model beside it is refused. Change the pin
                in the file.
              </p>
            </div>
          </div>
        )}
      </div>
      {result && <Callout tone={result.tone}>{result.text}</Callout>}
      <div class="actions">
        {changes.length > 0 && <Button label="Revert" look="quiet" onClick={() => replace({})} />}
        <button type="submit" class="button primary">
          Save
        </button>
      </div>
    </form>
  );
}

/** Makes all of the changes, or none if the server refuses one. An emptied field removes its key. */
async function save({ uri, name }: Harness, changes: [string, unknown][]): Promise<void> {
  const before = revision.peek();
  const edits = await Promise.all(
    changes.map(([key, value]) =>
      request("pin/edit", {
        textDocument: { uri },
        harness: name,
        key,
        value: value === "" ? null : value,
      }),
    ),
  );
  if (before !== revision.peek()) throw new Error("The file changed meanwhile. Save again.");
  applyEdits(edits);
}
