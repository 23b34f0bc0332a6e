import { useSignalEffect } from "@preact/signals";
import { Pencil, Plus, Trash2 } from "lucide";
import { useRef } from "preact/hooks";
import { baseName, type Scope, scopes } from "../config/config";
import { severities, severityOf } from "../editor/diagnostics";
import { checked } from "../state/checks";
import { activate, active, type Document, documents, scope, setScope } from "../state/documents";
import { Button } from "./controls";
import { askDropInPath, removeDropIn } from "./drop-ins";
import { focusFixes } from "./Problems";
import { Tabs } from "./Tabs";

export function Editor() {
  const file = active.value;
  const panel = useRef<HTMLDivElement>(null);
  useSignalEffect(() => {
    const { view } = active.value;
    const hadFocus = panel.current?.contains(document.activeElement);
    panel.current?.replaceChildren(view.dom);
    view.requestMeasure();
    if (hadFocus) view.focus();
  });
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "." || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    focusFixes(file);
  };

  return (
    <section class="editor" aria-label="Editor">
      <div class="bar">
        <Tabs
          label="Files"
          panel="file-panel"
          tabs={documents.value.map((each) => ({
            id: each.uri,
            content: <FileLabel file={each} />,
          }))}
          selected={file.uri}
          onSelect={activate}
        />
        <Button
          icon={Plus}
          label="Add a drop-in"
          look="quiet small collapsible"
          onClick={() => askDropInPath()}
        />
      </div>
      <div
        ref={panel}
        id="file-panel"
        class="editor-panel"
        role="tabpanel"
        aria-label={file.path}
        onKeyDown={onKeyDown}
      />
      <FileBar file={file} />
    </section>
  );
}

function reportOn(file: Document) {
  return checked.value?.reports.find((report) => report.file === file);
}

function FileLabel({ file }: { file: Document }) {
  const found = reportOn(file)?.problems.map(({ diagnostic }) => severityOf(diagnostic)) ?? [];
  const worst = severities.find((severity) => found.includes(severity));
  return (
    <>
      {baseName(file.path)}
      {worst && (
        <span class={`count count-${worst}`}>
          {found.length}
          <span class="visually-hidden"> to look at</span>
        </span>
      )}
    </>
  );
}

function FileBar({ file }: { file: Document }) {
  const status = reportOn(file)?.status;
  return (
    <div class="file-bar">
      {file === documents.value[0] ? (
        <label class="inline-field">
          <span>Scope</span>
          <select
            value={scope.value}
            onChange={(event) => setScope(event.currentTarget.value as Scope)}
          >
            {scopes.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
      ) : (
        <div class="file-actions">
          <code>{file.path}</code>
          <Button
            icon={Pencil}
            label="Rename this drop-in"
            look="quiet small icon-only"
            onClick={() => askDropInPath(file)}
          />
          <Button
            icon={Trash2}
            label="Remove this drop-in"
            look="quiet small icon-only"
            onClick={() => removeDropIn(file)}
          />
        </div>
      )}
      {status?.ownership === "ours" && (
        <p>
          Checked as {status.scope} because {status.scopeReason}
        </p>
      )}
    </div>
  );
}
