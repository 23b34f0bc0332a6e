import { effect } from "@preact/signals";
import { Plus } from "lucide";
import { useLayoutEffect, useRef } from "preact/hooks";
import { severities, severityOf } from "../editor/diagnostics";
import { reportOn } from "../state/checks";
import { activate, active, type Document, documents, labelOf } from "../state/documents";
import { Button } from "./controls";
import { FileBar } from "./FileBar";
import { askToAddDropIn } from "./file-dialogs";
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
          onClick={askToAddDropIn}
        />
      </div>
      <div
        ref={panel}
        id="file-panel"
        class="editor-panel"
        role="tabpanel"
        aria-label={file.name}
      />
      <FileBar file={file} />
    </section>
  );
}

function FileLabel({ file }: { file: Document }) {
  const found = reportOn(file)?.problems.map(({ diagnostic }) => severityOf(diagnostic)) ?? [];
  const worst = severities.find((severity) => found.includes(severity));
  return (
    <>
      <span title={file.path}>{labelOf(file.uri)}</span>
      {worst && (
        <span class={`count count-${worst}`}>
          {found.length}
          <span class="visually-hidden"> to look at</span>
        </span>
      )}
    </>
  );
}
