import { useSignal, useSignalEffect } from "@preact/signals";
import { EyeOff } from "lucide";
import { messageOf, type Problem, severities, severityOf } from "../editor/diagnostics";
import { toPosition } from "../editor/positions";
import { connection } from "../server/connection";
import { checked, isChecked, type Report, settled } from "../state/checks";
import { active, cursorMoves, jumpTo, labelOf, setScope } from "../state/documents";
import { remark } from "../state/notice";
import { looksLikeTemplate, makeTemplate } from "../state/templates";
import { Button, Offers } from "./controls";
import { Divider } from "./Divider";
import { Icon, ToneIcon } from "./Icon";
import { count } from "./words";

/** More rows than this would slow typing down. The editor still marks every problem. */
const maxRows = 100;

export function Problems() {
  const { phase } = connection.value;
  const reports = phase === "ready" ? checked.value?.reports : undefined;
  const inTabs = reports?.flatMap(({ file: { uri }, problems }) =>
    problems.map((problem) => ({ uri, problem })),
  );
  const rows = inTabs ? [...inTabs, ...(checked.value?.elsewhere ?? [])] : [];
  const template = reports?.find(looksLikeTemplate)?.file;
  rows.sort((a, b) => (a.problem.diagnostic.severity ?? 1) - (b.problem.diagnostic.severity ?? 1));
  const unchecked = reports?.[0]?.status.ownership !== "ours";
  const share = useSignal<number | undefined>(undefined);
  useSignalEffect(() => {
    void [cursorMoves.value, checked.value];
    const frame = requestAnimationFrame(followCursor);
    return () => cancelAnimationFrame(frame);
  });

  return (
    <section
      class={share.value ? "problems resized" : "problems"}
      style={{ "--share": `${share.value}%` }}
      aria-labelledby="problems-title"
      aria-busy={phase !== "failed" && !isChecked.value}
    >
      <Divider label="Height of the problems" share={share} />
      <div class="problems-head">
        <h2 id="problems-title">Problems</h2>
        <p role="status" class="verdict">
          {phase === "failed" ? (
            "Not checked"
          ) : !reports ? (
            <Starting />
          ) : unchecked ? (
            "Not checked"
          ) : (
            <Tally problems={rows.map(({ problem }) => problem)} />
          )}
        </p>
      </div>
      <div class="problems-body">
        {reports && unchecked && (
          <div class="empty">
            <p>
              The main file does not look like a harness config yet. Choose a scope to check it all
              the same.
            </p>
            <Button label="Check as global" look="small" onClick={() => setScope("global")} />
          </div>
        )}
        {template && (
          <div class="empty">
            <p>{template.name} looks like a template, but by its name it is plain TOML.</p>
            <Button
              label={`Rename to ${template.name}.tmpl`}
              look="small"
              onClick={() => makeTemplate(template)}
            />
          </div>
        )}
        {reports && !unchecked && rows.length === 0 && (
          <p class="empty">Hover over a key to learn what it does.</p>
        )}
        {rows.length > 0 && (
          <ul>
            {rows.slice(0, maxRows).map((row, index) => (
              <Row key={index} {...row} />
            ))}
          </ul>
        )}
        {rows.length > maxRows && (
          <p class="empty">{rows.length - maxRows} more are marked in the editor.</p>
        )}
        {reports && !unchecked && <Skipped reports={reports} />}
      </div>
    </section>
  );
}

/** Moves the focus to the first fix of a problem on the cursor's line. */
export async function focusFixes(): Promise<void> {
  await settled();
  // The list is drawn after the check has ended.
  await new Promise(requestAnimationFrame);
  const fix = document.querySelector<HTMLElement>(`${rowsAtCursor()} .offers button`);
  if (fix) fix.focus();
  else remark.value = "There is no fix for this line.";
}

/** Scrolls the list, and not the page, to a problem on the cursor's line. */
function followCursor(): void {
  const row = document.querySelector<HTMLElement>(rowsAtCursor());
  const list = row?.offsetParent;
  if (!row || !list || list.matches(":hover, :focus-within")) return;
  const lowest = row.offsetTop + row.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(row.offsetTop, Math.max(list.scrollTop, lowest));
}

function rowsAtCursor(): string {
  const {
    uri,
    view: { state },
  } = active.peek();
  const place = placeOf(uri, toPosition(state.doc, state.selection.main.head).line);
  return `[data-place="${CSS.escape(place)}"]`;
}

function placeOf(uri: string, line: number): string {
  return `${uri}:${line}`;
}

/** Unknown is not clean, so the page says what it could not check. */
function Skipped({ reports }: { reports: Report[] }) {
  const ours = reports.filter(({ status }) => status.ownership === "ours");
  const skipped = [...new Set(ours.flatMap(({ status }) => status.skipped ?? []))];
  if (skipped.length === 0) return null;
  return (
    <ul class="empty skipped" aria-label="Skipped">
      {skipped.map((sentence) => (
        <li key={sentence}>
          <Icon of={EyeOff} />
          <span>{sentence}</span>
        </li>
      ))}
    </ul>
  );
}

function Starting() {
  return (
    <>
      <span class="spinner" /> Starting the checker…
    </>
  );
}

function Tally({ problems }: { problems: Problem[] }) {
  const found = problems.map(({ diagnostic }) => severityOf(diagnostic));
  if (found.length === 0) {
    return (
      <span>
        <ToneIcon tone="ok" /> No problems
      </span>
    );
  }
  return severities.map((severity) => {
    const number = found.filter((each) => each === severity).length;
    const noun = severity === "info" ? "note" : severity;
    return (
      number > 0 && (
        <span key={severity}>
          <ToneIcon tone={severity} /> {count(number, noun)}
        </span>
      )
    );
  });
}

function Row({ uri, problem: { diagnostic, fixes } }: { uri: string; problem: Problem }) {
  const { start } = diagnostic.range;
  const severity = severityOf(diagnostic);

  return (
    <li class="problem" data-place={placeOf(uri, start.line)}>
      <button
        type="button"
        class="problem-link"
        onClick={() => jumpTo({ uri, range: diagnostic.range })}
      >
        <ToneIcon tone={severity} />
        <span class="visually-hidden">{severity}: </span>
        <span class="problem-message">{messageOf(diagnostic)}</span>
        <span class="problem-place">
          <span>{`${labelOf(uri)}:${start.line + 1}:${start.character + 1}`}</span>
          <span>{diagnostic.code}</span>
        </span>
      </button>
      {diagnostic.relatedInformation?.map(({ location, message }, index) => (
        <button
          key={index}
          type="button"
          class="problem-related"
          onClick={() => jumpTo(location)}
        >{`${labelOf(location.uri)}:${location.range.start.line + 1}: ${message}`}</button>
      ))}
      <Offers offers={fixes} />
    </li>
  );
}
