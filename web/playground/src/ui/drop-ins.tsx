import { useSignal } from "@preact/signals";
import { FolderOpen } from "lucide";
import { type Document, fileOf, focusEditor, replaceDropIn } from "../state/documents";
import { addDropInsFromDisk, dropInFolder, placeDropIns } from "../state/files";
import { reasonOf } from "../state/notice";
import { Button, Callout, FileButton, TextField } from "./controls";
import { confirm, showDialog } from "./dialog";

/** Asks for the path of a new drop-in, or a new path for `old`. */
export async function askDropInPath(old?: Document): Promise<void> {
  const title = old ? "Rename this drop-in" : "Add a drop-in";
  if (await showDialog(title, (close) => <PathForm old={old} close={close} />)) focusEditor();
}

export async function removeDropIn(file: Document): Promise<void> {
  const question = {
    title: "Remove this drop-in?",
    text: `${file.path} and its text will be gone.`,
    action: "Remove",
  };
  if (file.view.state.doc.length > 0 && !(await confirm(question))) return;
  replaceDropIn(file, []);
  focusEditor();
}

function PathForm({ old, close }: { old?: Document; close(accepted?: boolean): void }) {
  const path = useSignal(old?.path ?? dropInFolder());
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
    void attempt(() =>
      placeDropIns([{ path: path.value.trim(), text: old ? fileOf(old).text : "" }], old),
    );
  };
  return (
    <form class="stack" onSubmit={submit}>
      <p id="path-help">
        The path starts in the main file’s folder, and leads to the drop-in folder that the main
        file names.
      </p>
      <TextField
        label="Path"
        code
        describedBy="path-help"
        value={path.value}
        onInput={(value) => {
          path.value = value;
        }}
      />
      {fault.value && <Callout tone="error">{fault.value}</Callout>}
      <div class="actions">
        {!old && (
          <FileButton
            icon={FolderOpen}
            label="From disk"
            look="quiet aside"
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
