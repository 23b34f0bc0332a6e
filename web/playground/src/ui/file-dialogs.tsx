import { FolderOpen } from "lucide";
import { pick } from "../config/disk";
import { isTomlName, isYamlName } from "../config/paths";
import { type Document, focusEditor } from "../state/documents";
import { addFiles, pathForNew, removeFile, renameFile } from "../state/files";
import { addFromDisk } from "../state/opening";
import { Button } from "./controls";
import { askText, confirm } from "./dialog";

const nameField = { label: "Name", placeholder: "nightly.toml" };

function withEnding(name: string): string {
  return isTomlName(name) || isYamlName(name) ? name : `${name}.toml`;
}

export async function askToAddDropIn(): Promise<void> {
  const added = await askText({
    ...nameField,
    title: "Add a drop-in",
    value: "",
    action: "Add",
    submit: (name) => addFiles([{ path: pathForNew(withEnding(name)), text: "" }]),
    aside: (attempt) => (
      <Button
        icon={FolderOpen}
        label="From disk"
        look="quiet aside collapsible"
        onClick={() => pick("files", (given) => attempt(() => addFromDisk(given)))}
      />
    ),
  });
  if (added) focusEditor();
}

export async function askToRename(file: Document): Promise<void> {
  const renamed = await askText({
    ...nameField,
    title: "Rename or move this file",
    value: file.name,
    action: "Rename",
    submit: (name) => renameFile(file, withEnding(name)),
  });
  if (renamed) focusEditor();
}

export async function askToRemove(file: Document): Promise<void> {
  const question = {
    title: "Remove this file?",
    text: `${file.name} and its text will be gone from this config.`,
    action: "Remove",
  };
  if (file.view.state.doc.length > 0 && !(await confirm(question))) return;
  removeFile(file);
  focusEditor();
}
