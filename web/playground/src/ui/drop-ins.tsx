import { useSignal } from "@preact/signals";
import { FolderOpen } from "lucide";
import { type Document, fileOf, focusEditor, replaceDropIn } from "../state/documents";
import { addDropInsFromDisk, placeDropIns } from "../state/files";
import { reasonOf } from "../state/notice";
import { Button, Callout, FileButton, TextField } from "./controls";
import { confirm, showDialog } from "./dialog";

/** Asks for the name of a new drop-in, or a new name for `old`. */
export async function askDropInName(old?: Document): Promise<void> {
  const title = old ? "Rename this drop-in" : "Add a drop-in";
  if (await showDialog(title, (close) => <NameForm old={old} close={close} />)) focusEditor();
}

export async function removeDropIn(file: Document): Promise<void> {
  const question = {
    title: "Remove this drop-in?",
    text: `${file.name} and its text will be gone.`,
    action: "Remove",
  };
  if (file.view.state.doc.length > 0 && !(await confirm(question))) return;
  replaceDropIn(file, []);
  focusEditor();
}

function NameForm({ old, close }: { old?: Document; close(accepted?: boolean): void }) {
  const name = useSignal(old?.name ?? "");
  const fault = useSignal("");
  const attempt = async (change: () => unknown) => {
    try {
      await change();
      close(true);
    } catch (error) {
      fault.value = reasonOf(error);
    }
  };
  const submit = (event: Event) => {
    event.preventDefault();
    if (!name.value.trim()) return;
    void attempt(() =>
      placeDropIns(
        [
          {
            name: `${name.value.trim().replace(/\.toml$/, "")}.toml`,
            text: old ? fileOf(old).text : "",
          },
        ],
        old,
      ),
    );
  };
  return (
    <form class="stack" onSubmit={submit}>
      <TextField
        label="Name"
        code
        placeholder="nightly.toml"
        value={name.value}
        onInput={(value) => {
          name.value = value;
        }}
      />
      {fault.value && <Callout tone="error">{fault.value}</Callout>}
      <div class="actions">
        {!old && (
          <FileButton
            icon={FolderOpen}
            label="From disk"
            look="quiet aside collapsible"
            onPick={(files) => attempt(() => addDropInsFromDisk(files))}
          />
        )}
        <Button label="Cancel" onClick={() => close()} />
        <button type="submit" class="button primary">
          {old ? "Rename" : "Add"}
        </button>
      </div>
    </form>
  );
}
