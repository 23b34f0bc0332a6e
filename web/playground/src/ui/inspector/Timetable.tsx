import { useSignal } from "@preact/signals";
import { request, timeZone } from "../../server/connection";
import type { Collision, Harness, Span, TimetableRow, Week } from "../../server/protocol";
import { configOnShow } from "../../state/checks";
import { jumpTo } from "../../state/documents";
import { Callout } from "../controls";
import { ToneIcon } from "../Icon";
import { count, moment, sentence, someOf } from "../words";
import { useAnswer } from "./answer";

// A formatter that is made up front would delay the page's start.
const weekday = (time: number) => new Date(time).toLocaleString("en", { weekday: "short" });
const clock = (time: number) =>
  new Date(time).toLocaleString("en", { hour: "2-digit", minute: "2-digit", hourCycle: "h23" });

export function Timetable({ all }: { all: Harness[] }) {
  const week = useAnswer(
    () => request("pin/timetable", { textDocument: { uri: configOnShow.value.uri } }),
    [all],
  );
  const day = useSignal<number | undefined>(undefined);
  if (all.length === 0) return <p class="muted">There is no harness to show.</p>;
  if (typeof week === "string") return <Callout tone="info">{sentence(week)}</Callout>;
  if (!week) return null;
  if (week.rows.length === 0 && coversAll(week))
    return <p class="muted">No harness has a schedule or operating hours.</p>;

  const lines = day.value === undefined ? week.days : quartersOf(week, day.value);
  return (
    <>
      <Collisions week={week} />
      {!coversAll(week) && <Uncompared week={week} />}
      <div class="timetable">
        <div class="timetable-head">
          <div class="scale">
            {week.days.slice(0, -1).map((start, index) => (
              <button
                key={start}
                type="button"
                aria-pressed={day.value === index}
                onClick={() => {
                  day.value = day.value === index ? undefined : index;
                }}
              >
                {weekday(momentOf(week, start))}
              </button>
            ))}
          </div>
          {day.value !== undefined && (
            <div class="scale hours">
              {lines.slice(0, -1).map((start) => (
                <span key={start}>{clock(momentOf(week, start))}</span>
              ))}
            </div>
          )}
        </div>
        <ul aria-label="Timetable">
          {week.rows.map((row, index) => (
            <Row key={index} row={row} lines={lines} />
          ))}
        </ul>
        {week.moreRows > 0 && <p class="caption">And {week.moreRows} more.</p>}
      </div>
      <div>
        <ul class="legend">
          <li class="firing">Firing</li>
          <li class="collision">Collision</li>
          <li class="open">Operating hours</li>
        </ul>
        <p class="caption">
          Seven days from today in your time zone ({timeZone}), as if the daemon ran there. Choose a
          day to see it alone.
        </p>
      </div>
    </>
  );
}

function momentOf({ start }: Week, minute: number): number {
  return Date.parse(start) + minute * 60_000;
}

function quartersOf({ days }: Week, day: number): number[] {
  const [start = 0, end = 0] = days.slice(day);
  return [0, 1, 2, 3, 4].map((quarter) => start + (quarter * (end - start)) / 4);
}

function coversAll({ uncompared, partial }: Week): boolean {
  return uncompared.length === 0 && !partial;
}

function Uncompared({ week: { uncompared, partial } }: { week: Week }) {
  const unseen = partial ? ["any harness that is out of sight or cannot be read"] : [];
  const all = [someOf(uncompared), ...unseen].filter(Boolean).join(", or of ");
  return (
    <p class="muted">
      These days do not show the firings of {all}. Those may collide with any other.
    </p>
  );
}

function Collisions({ week }: { week: Week }) {
  if (week.collisions.length === 0) {
    if (!coversAll(week)) return null;
    return (
      <p class="muted">
        <ToneIcon tone="ok" /> No two harnesses fire in the same minute in these seven days.
      </p>
    );
  }
  return (
    <Callout tone="warning">
      <ul class="collisions" aria-label="Collisions">
        {week.collisions.map((collision, index) => {
          const { names, size, uncertain } = collision;
          const more = size > names.length ? ` and ${size - names.length} more` : "";
          return (
            <li key={index}>
              <strong>{names.join(", ") + more}</strong> {uncertain && "may "}fire together{" "}
              {when(collision, week)}
            </li>
          );
        })}
        {week.moreCollisions > 0 && <li>And {count(week.moreCollisions, "smaller group")}.</li>}
      </ul>
    </Callout>
  );
}

function when({ first, times, interval }: Collision, week: Week): string {
  if (interval) return `each time, by ${interval}`;
  const time = momentOf(week, first);
  if (first >= (week.days.at(-1) ?? 0)) return `after this week, on ${moment(time)}`;
  const again = times > 1 ? `, and ${count(times - 1, "more time")}` : "";
  return `on ${weekday(time)} ${clock(time)}${again}`;
}

/** `lines` are the minutes of the grid's lines, from the left edge to the right. */
function Row({ row, lines }: { row: TimetableRow; lines: number[] }) {
  const [from = 0, to = 0] = [lines[0], lines.at(-1)];
  const inner = lines.slice(1, -1).map((at): Span => [at, at]);
  const summary = row.open ? "Operating hours" : `${count(row.count, "firing")} in the week`;
  return (
    <li>
      <div class="timetable-label">
        <button type="button" class="row-link" onClick={() => jumpTo(row)}>
          {row.name}
        </button>
        <code>{row.written}</code>
      </div>
      {row.unplaced ? (
        <p class="track unplaced">Not shown: {row.unplaced}</p>
      ) : (
        <svg
          class="track"
          viewBox={`${from} 0 ${to - from} 10`}
          preserveAspectRatio="none"
          role="img"
          aria-label={summary + (row.colliding ? ", with collisions" : "")}
        >
          <path class="grid" d={bars(inner, 0)} />
          <path class="open" d={bars(row.open, 2)} />
          <path class="firing" d={bars(row.firings, 2.5)} />
          <path class="collision" d={bars(row.colliding, 0)} />
        </svg>
      )}
    </li>
  );
}

/** A path with a box for each span. `inset` is its distance from the top and the bottom, out of 10. */
function bars(spans: Span[] | undefined, inset: number): string {
  return (spans ?? [])
    .map(([start, end]) => `M${start} ${inset}H${end}V${10 - inset}H${start}Z`)
    .join("");
}
