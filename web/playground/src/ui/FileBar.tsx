import { Download, Pencil, Redo2, TextAlignStart, Trash2, Undo2 } from "lucide";
import { type Scope, scopes } from "../config/config";
import { canReplay } from "../editor/history";
import { checked, reportOn } from "../state/checks";
import { formatFile } from "../state/commands";
import { type Document, documents, scope, setScope, undoOrRedo } from "../state/documents";
import { downloadFile } from "../state/files";
import { remark } from "../state/notice";
import { Button } from "./controls";
import { askToRemove, askToRename } from "./file-dialogs";
import { command } from "./keys";

const iconOnly = "quiet small icon-only";

/** The strip below the editor. */
export function FileBar({ file }: { file: Document }) {
  return (
    <div class="file-bar">
      {file.role === "main" ? <ScopeMenu /> : <FileActions file={file} />}
      <p aria-live="polite">
        {remark.value ? <strong>{remark.value}</strong> : <HowChecked file={file} />}
      </p>
      <div class="file-tools">
        <UndoButtons file={file} />
        <Button
          icon={TextAlignStart}
          label="Format"
          look={iconOnly}
          onClick={command(formatFile)}
        />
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

function FileActions({ file }: { file: Document }) {
  const look = "quiet small collapsible";
  return (
    <div class="file-actions">
      {file.role === "drop-in" && (
        <Button icon={Pencil} label="Rename" look={look} onClick={() => askToRename(file)} />
      )}
      <Button icon={Trash2} label="Remove" look={look} onClick={() => askToRemove(file)} />
    </div>
  );
}

function HowChecked({ file }: { file: Document }) {
  if (file.role === "settings") return "Only pin-lsp reads this file";
  const status = reportOn(file)?.status;
  // A package's manifest has no scope.
  if (status?.ownership !== "ours" || !status.scope) return null;
  const alone = file.role === "drop-in" && !checked.value?.reports[0]?.status.dropInDirectory;
  return (
    <span title={`Because ${status.scopeReason}`}>
      {alone
        ? "Checked alone, because the main file names no folder for drop-ins"
        : `Checked as ${status.scope}`}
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
