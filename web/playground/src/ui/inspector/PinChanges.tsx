import { Flag } from "lucide";
import type { Start } from "../../config/config";
import { request } from "../../server/connection";
import type { Harness, PinChange, PinValue } from "../../server/protocol";
import { rootOf, supply, uriOf } from "../../server/trees";
import { configOf, configOnShow, reportOn } from "../../state/checks";
import { jumpTo, mainDocument, rest, start, startFromHere } from "../../state/documents";
import { Button, Callout } from "../controls";
import { type Tone, ToneIcon } from "../Icon";
import { moment, sentence } from "../words";
import { useAnswer } from "./answer";

const maxRows = 200;
const effects: [PinChange["effect"], string, Tone][] = [
  ["weaker", "Weaker", "warning"],
  ["changed", "Changed", "info"],
  ["stronger", "Stronger", "ok"],
];

/** The starting point that the server holds. */
let supplied: Start | undefined;

/** Compares the config on show with the one that had any of its files at the starting point. */
function compare() {
  if (supplied !== start.value) supply("start", rest.value, start.value.files);
  supplied = start.value;
  const file = configOnShow.value;
  const earlier = start.value.files.map(({ path }) => path);
  // The main file may have been renamed.
  const path =
    file === mainDocument()
      ? earlier[0]
      : configOf(file)?.files.find((each) => earlier.includes(each));
  const before = path ? { uri: uriOf(rootOf("start", rest.value), path) } : undefined;
  return request("pin/diff", { textDocument: { uri: file.uri }, before });
}

/** What the edits since the starting point did to the pins. */
export function PinChanges({ all }: { all: Harness[] }) {
  const answer = useAnswer(compare, [all]);
  if (reportOn(configOnShow.value)?.status.ownership !== "ours")
    return <p class="muted">The main file is not a harness config, so no pins are compared.</p>;
  if (!answer) return null;
  return (
    <>
      {typeof answer === "string" ? (
        <Callout tone="info">{sentence(`the pins cannot be compared: ${answer}`)}</Callout>
      ) : (
        <Changes all={answer.changes} />
      )}
      <div class="offers">
        <Button icon={Flag} label="Compare from here on" look="small" onClick={startFromHere} />
      </div>
    </>
  );
}

function Changes({ all }: { all: PinChange[] }) {
  const since = moment(start.value.at);
  if (all.length === 0) return <p class="muted">No pin has changed since {since}.</p>;
  return (
    <>
      <p class="muted">What your edits have changed since {since}.</p>
      {effects.map(([effect, title, tone]) => {
        const changes = all.filter((change) => change.effect === effect);
        return (
          changes.length > 0 && (
            <section key={effect} aria-label={title}>
              <div class="section-head">
                <h3>
                  <ToneIcon tone={tone} /> {title}
                </h3>
              </div>
              <ul class="changes">
                {changes.slice(0, maxRows).map((change, index) => (
                  <Row key={index} change={change} />
                ))}
              </ul>
              {changes.length > maxRows && (
                <p class="caption">And {changes.length - maxRows} more.</p>
              )}
            </section>
          )
        );
      })}
    </>
  );
}

function Row({ change }: { change: PinChange }) {
  const { harness, key, reason, location } = change;
  // A change of the policy has no harness.
  const subject = harness || sentence(reason);
  return (
    <li>
      {location ? (
        <button type="button" class="row-link" onClick={() => jumpTo(location)}>
          {subject}
        </button>
      ) : (
        <strong>{subject}</strong>
      )}
      {harness && <span class="muted">: {reason}</span>}
      {(change.old !== null || change.new !== null) && (
        <p>
          <code>
            {key}: <del>{shown(change.old)}</del> → <ins>{shown(change.new)}</ins>
          </code>
        </p>
      )}
    </li>
  );
}

function shown(value: PinValue): string {
  if (value === null) return "none";
  if (Array.isArray(value)) return `[${value.join(", ")}]`;
  return typeof value === "object" ? `${value.model} on ${value.route}` : String(value);
}
