import { Download, Pencil, Redo2, TextAlignStart, Trash2, Undo2 } from "lucide";
import { type Scope, scopes, settingsFileName } from "../config/config";
import { folderOf, isYamlName } from "../config/paths";
import { canReplay } from "../editor/history";
import { configOf, reportOn } from "../state/checks";
import { formatFile } from "../state/commands";
import {
  type Document,
  documents,
  mainDocument,
  scope,
  setScope,
  undoOrRedo,
} from "../state/documents";
import { downloadFile } from "../state/downloads";
import { remark } from "../state/notice";
import { Button } from "./controls";
import { askToRemove, askToRename } from "./file-dialogs";
import { command } from "./keys";

const iconOnly = "quiet small icon-only";

/** The strip below the editor. */
export function FileBar({ file }: { file: Document }) {
  return (
    <div class="file-bar">
      <FileActions file={file} />
      {file === mainDocument() && <ScopeMenu />}
      <p aria-live="polite">
        {remark.value ? <strong>{remark.value}</strong> : <HowChecked file={file} />}
      </p>
      <div class="file-tools">
        <UndoButtons file={file} />
        {!isYamlName(file.name) && (
          <Button
            icon={TextAlignStart}
            label="Format"
            look={iconOnly}
            onClick={command(formatFile)}
          />
        )}
        {documents.value.length > 1 && (
          <Button
            icon={Download}
            label="Download this file"
            look={iconOnly}
            onClick={() => downloadFile(file)}
          />
        )}
      </div>
    </div>
  );
}

function ScopeMenu() {
  return (
    <label class="inline-field">
      <span>Scope</span>
      <select
        value={scope.value}
        onChange={(event) => setScope(event.currentTarget.value as Scope)}
      >
        {scopes.map((each) => (
          <option key={each}>{each}</option>
        ))}
      </select>
    </label>
  );
}

/** They come first, so that a letter after a stray Tab lands on a button and not in a menu. */
function FileActions({ file }: { file: Document }) {
  const isMain = file === mainDocument();
  const look = isMain ? iconOnly : "quiet small collapsible";
  return (
    <div class="file-actions">
      <Button icon={Pencil} label="Rename" look={look} onClick={() => askToRename(file)} />
      {!isMain && (
        <Button icon={Trash2} label="Remove" look={look} onClick={() => askToRemove(file)} />
      )}
    </div>
  );
}

function HowChecked({ file }: { file: Document }) {
  const status = reportOn(file)?.status;
  const config = configOf(file);
  if (!status) return null;
  if (file.name === settingsFileName) return "Only pin-lsp reads this file";
  if (isYamlName(file.name))
    return config ? "The check reads this file" : "No config reads this file";
  if (status.ownership === "foreign") return "Not checked";
  // A package's manifest has no scope.
  if (status.ownership !== "ours" || !status.scope) return null;
  const main = mainDocument();
  const isApart = file !== main && config !== configOf(main);
  const folder = folderOf(file.path);
  return (
    <span title={`Because ${status.scopeReason}`}>
      Checked as {status.scope}
      {isApart && `, apart from ${main.name}`}
      {file !== main && folder && ` · in ${folder}`}
    </span>
  );
}

/** They appear with the first edit. A phone has no keys for them. */
function UndoButtons({ file }: { file: Document }) {
  const [canUndo, canRedo] = [canReplay("undo", file.view), canReplay("redo", file.view)];
  if (!canUndo && !canRedo) return null;
  const shared = { look: iconOnly, repeats: true };
  return (
    <>
      <Button
        {...shared}
        icon={Undo2}
        label="Undo"
        inactive={!canUndo}
        onClick={() => undoOrRedo("undo")}
      />
      <Button
        {...shared}
        icon={Redo2}
        label="Redo"
        inactive={!canRedo}
        onClick={() => undoOrRedo("redo")}
      />
    </>
  );
}
