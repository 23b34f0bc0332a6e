import { effect } from "@preact/signals";
import { Pencil, Plus, Trash2 } from "lucide";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Scope, scopes } from "../config/config";
import { severities, severityOf } from "../editor/diagnostics";
import { checked } from "../state/checks";
import { activate, active, type Document, documents, scope, setScope } from "../state/documents";
import { Button } from "./controls";
import { askDropInName, removeDropIn } from "./drop-ins";
import { focusFixes } from "./Problems";
import { Tabs } from "./Tabs";

/** An element forgets how far it was scrolled when it leaves the page. */
const scrollTops = new WeakMap<Element, number>();

export function Editor() {
  const file = active.value;
  const panel = useRef<HTMLDivElement>(null);
  // A plain effect runs at once, so the editor can take the focus as soon as its file is chosen.
  useLayoutEffect(
    () =>
      effect(() => {
        const { view } = active.value;
        if (view.dom.isConnected) return;
        const hadFocus = panel.current?.contains(document.activeElement);
        const leaving = panel.current?.querySelector(".cm-scroller");
        if (leaving) scrollTops.set(leaving, leaving.scrollTop);
        panel.current?.replaceChildren(view.dom);
        const scrollTop = scrollTops.get(view.scrollDOM);
        if (scrollTop) view.scrollDOM.scrollTop = scrollTop;
        view.requestMeasure();
        if (hadFocus) view.focus();
      }),
    [],
  );
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "." || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    focusFixes();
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
          onClick={() => askDropInName()}
        />
      </div>
      <div
        ref={panel}
        id="file-panel"
        class="editor-panel"
        role="tabpanel"
        aria-label={file.name}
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
      {file.name}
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
  const isMain = file === documents.value[0];
  const alone = !isMain && !checked.value?.reports[0]?.status.dropInDirectory;
  return (
    <div class="file-bar">
      {isMain ? (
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
      ) : (
        <div class="file-actions">
          <Button
            icon={Pencil}
            label="Rename"
            look="quiet small"
            onClick={() => askDropInName(file)}
          />
          <Button
            icon={Trash2}
            label="Remove"
            look="quiet small"
            onClick={() => removeDropIn(file)}
          />
        </div>
      )}
      {status?.ownership === "ours" && (
        <p title={`Because ${status.scopeReason}`}>
          {alone
            ? "Checked alone, because the main file names no folder for drop-ins"
            : `Checked as ${status.scope}`}
        </p>
      )}
    </div>
  );
}
