import { request } from "../../server/connection";
import type { Harness, PinChange, PinValue } from "../../server/protocol";
import { reportOn } from "../../state/checks";
import { jumpTo, mainDocument, opened } from "../../state/documents";
import { Callout } from "../controls";
import { type Tone, ToneIcon } from "../Icon";
import { sentence } from "../words";
import { useAnswer } from "./answer";

const maxRows = 200;
const effects: [PinChange["effect"], string, Tone][] = [
  ["weaker", "Weaker", "warning"],
  ["changed", "Changed", "info"],
  ["stronger", "Stronger", "ok"],
];

/** What the edits since the config was opened did to its pins. */
export function PinChanges({ all }: { all: Harness[] }) {
  const answer = useAnswer(() => {
    const { files, settings } = opened.value;
    const [main, ...dropIns] = files;
    const before = { main: main?.text ?? "", dropIns, settings };
    return request("pin/diff", { textDocument: { uri: mainDocument().uri }, before });
  }, [all]);
  if (reportOn(mainDocument())?.status.ownership !== "ours")
    return <p class="muted">The main file is not a harness config, so no pins are compared.</p>;
  if (typeof answer === "string")
    return <Callout tone="info">{sentence(`the pins cannot be compared: ${answer}`)}</Callout>;
  if (!answer) return null;
  if (answer.changes.length === 0)
    return <p class="muted">No pin has changed since you opened this config.</p>;

  return (
    <>
      <p class="muted">What your edits did to the pins, since you opened this config.</p>
      {effects.map(([effect, title, tone]) => {
        const changes = answer.changes.filter((change) => change.effect === effect);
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
