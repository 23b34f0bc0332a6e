import { ScrollText } from "lucide";
import type { Compliance, Harness } from "../../server/protocol";
import { documentAt, documents, jumpTo, settingsDocument } from "../../state/documents";
import { addExamplePolicy } from "../../state/files";
import { Button } from "../controls";
import { type Tone, ToneIcon } from "../Icon";
import { count } from "../words";

const maxRows = 200;

const policyTones: Record<Compliance["state"], Tone> = {
  complies: "ok",
  exempt: "info",
  breach: "error",
  unknown: "warning",
};

export function Fleet({ all }: { all: Harness[] }) {
  if (all.length === 0)
    return <p class="muted">The harness under the cursor shows here, with its pin.</p>;
  const hasPolicy = all.some(({ policy }) => policy);
  const pinned = all.filter(({ model_pin }) => model_pin).length;
  return (
    <>
      <p class="muted">
        {count(all.length, "harness", "harnesses")}, {pinned} pinned. Choose one, or put the cursor
        in it.
      </p>
      <table class="data-table fleet" aria-label="Fleet">
        <thead>
          <tr>
            <th scope="col">Harness</th>
            <th scope="col">Pin</th>
            {hasPolicy && <th scope="col">Policy</th>}
          </tr>
        </thead>
        <tbody>
          {all.slice(0, maxRows).map((harness, index) => (
            <Row key={index} harness={harness} hasPolicy={hasPolicy} />
          ))}
        </tbody>
      </table>
      {all.length > maxRows && <p class="muted">And {all.length - maxRows} more.</p>}
      {!settingsDocument() && (
        <div class="offers">
          <Button icon={ScrollText} label="Add a policy" look="small" onClick={addExamplePolicy} />
        </div>
      )}
    </>
  );
}

function Row({ harness, hasPolicy }: { harness: Harness; hasPolicy: boolean }) {
  const { name, model_pin: pin, policy } = harness;
  const hasDropIns = documents.value.some(({ role }) => role === "drop-in");
  const file = hasDropIns ? documentAt(harness.uri) : undefined;
  return (
    <tr>
      <th scope="row">
        <button type="button" class="row-link" onClick={() => jumpTo(harness)}>
          {name}
        </button>
        <small>
          {[harness.harness, harness.conditional && "conditional", file?.name]
            .filter(Boolean)
            .join(" · ")}
        </small>
        {harness.faulty && (
          <small class="tone-error">
            <ToneIcon tone="error" /> has errors
          </small>
        )}
      </th>
      <td>
        {pin ? <code>{pin.model || "no model"}</code> : <span class="muted">not pinned</span>}
        {pin && <small>{[pin.route, pin.providers?.join(", ")].filter(Boolean).join(" · ")}</small>}
      </td>
      {hasPolicy && <td class="policy">{policy && <PolicyState {...policy} />}</td>}
    </tr>
  );
}

function PolicyState({ state, reason, breaches }: Compliance) {
  return (
    <>
      <ToneIcon tone={policyTones[state]} /> {state}
      <small>{reason ?? breaches?.join(", ")}</small>
    </>
  );
}
