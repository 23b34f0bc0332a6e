import { Download, ScrollText } from "lucide";
import type { Compliance, Harness } from "../../server/protocol";
import { configOf, configOnShow } from "../../state/checks";
import { documentAt, jumpTo } from "../../state/documents";
import { downloadAudit } from "../../state/downloads";
import { addExamplePolicy } from "../../state/files";
import { Button } from "../controls";
import { type Tone, ToneIcon } from "../Icon";
import { count, someOf } from "../words";

const maxRows = 200;

/** The most urgent first. */
const policyTones: Record<Compliance["state"], Tone> = {
  breach: "error",
  unknown: "warning",
  "not-assessed": "info",
  exempt: "info",
  complies: "ok",
};

function urgency({ policy, faulty }: Harness): number {
  const rank = Object.keys(policyTones).indexOf(policy?.state ?? "complies");
  return faulty ? Math.min(rank, 1) : rank;
}

export function Fleet({ all }: { all: Harness[] }) {
  if (all.length === 0)
    return <p class="muted">The harness under the cursor shows here, with its pin.</p>;
  const hasPolicy = all.some(({ policy }) => policy);
  const pinned = all.filter(({ model_pin }) => model_pin).length;
  const config = configOf(configOnShow.value);
  // If not all fit, those that need a look go first.
  const rows = all.length > maxRows ? all.toSorted((a, b) => urgency(a) - urgency(b)) : all;
  return (
    <>
      <p class="muted">
        {count(all.length, "harness", "harnesses")}, {pinned} pinned. Choose one, or put the cursor
        in it.
      </p>
      {hasPolicy && <PolicyTally all={all} />}
      <table class="data-table fleet" aria-label="Fleet">
        <thead>
          <tr>
            <th scope="col">Harness</th>
            <th scope="col">Pin</th>
            {hasPolicy && <th scope="col">Policy</th>}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, maxRows).map((harness, index) => (
            <Row key={index} harness={harness} hasPolicy={hasPolicy} />
          ))}
        </tbody>
      </table>
      {all.length > maxRows && (
        <p class="muted">
          And {all.length - maxRows} more. Those that need a look are listed first.
        </p>
      )}
      <div class="offers">
        {!config?.settings && (
          <Button icon={ScrollText} label="Add a policy" look="small" onClick={addExamplePolicy} />
        )}
        <Button icon={Download} label="Audit record" look="small" onClick={downloadAudit} />
      </div>
    </>
  );
}

function PolicyTally({ all }: { all: Harness[] }) {
  const byState = Map.groupBy(all, ({ policy }) => policy?.state as string);
  const found = Object.entries(policyTones).filter(([state]) => byState.has(state));
  return (
    <ul class="tally" aria-label="Under the policy">
      {found.map(([state, tone]) => (
        <li key={state}>
          <ToneIcon tone={tone} /> {inWords(state)}: {byState.get(state)?.length}
        </li>
      ))}
    </ul>
  );
}

function Row({ harness, hasPolicy }: { harness: Harness; hasPolicy: boolean }) {
  const { name, model_pin: pin, policy } = harness;
  const hasDropIns = configOf(configOnShow.value)?.files.length !== 1;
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

function inWords(state: string): string {
  return state.replace("-", " ");
}

function PolicyState({ state, reason, breaches, not_assessed: unread }: Compliance) {
  return (
    <>
      <ToneIcon tone={policyTones[state]} /> {inWords(state)}
      <small>{breaches?.join(", ") ?? reason}</small>
      {unread && <small title={unread.join("\n")}>{someOf(unread)}</small>}
    </>
  );
}
