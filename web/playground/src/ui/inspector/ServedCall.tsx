import { request } from "../../server/connection";
import type { Pin, Verdict } from "../../server/protocol";
import type { HarnessInspection } from "../../state/checks";
import { targetOf } from "../../state/harness-edits";
import { triedCalls } from "../../state/typed";
import { Callout, TextField } from "../controls";
import { useAnswer } from "./answer";
import { JsonBlock } from "./PinJson";

export function ServedCall({ harness, subject, pin }: HarnessInspection & { pin: Pin }) {
  const typed = triedCalls.get(subject);
  // Until it is edited, the call is the one that the pin asks for.
  const servedModel = typed?.servedModel ?? pin.model;
  const servedProvider = typed?.servedProvider ?? pin.providers?.[0]?.split("/")[0] ?? "";
  const result = useAnswer(
    () => request("pin/simulate", { ...targetOf(subject), servedModel, servedProvider }),
    [harness, servedModel, servedProvider],
  );

  return (
    <>
      <p class="muted">
        Say what a transcript records of a served call, and see what the pin makes of it.
      </p>
      <TextField
        label="Served model"
        code
        placeholder="not recorded"
        value={servedModel}
        onInput={(text) => triedCalls.set(subject, { ...typed, servedModel: text })}
      />
      <TextField
        label="Served provider"
        code
        placeholder="not recorded"
        value={servedProvider}
        onInput={(text) => triedCalls.set(subject, { ...typed, servedProvider: text })}
      />
      {typeof result === "string" ? (
        <Callout tone="warning">{result}</Callout>
      ) : (
        result && <Outcome verdict={result} />
      )}
    </>
  );
}

function Outcome({ verdict }: { verdict: Verdict }) {
  return (
    <>
      <Callout tone={verdict.consequence === "none" ? "ok" : "warning"}>
        <dl class="outcome">
          <dt>Outcome</dt>
          <dd>
            <code>{verdict.outcome}</code>: {verdict.reason}
          </dd>
          <dt>What follows</dt>
          <dd>{verdict.follows}</dd>
          {verdict.accept_served && (
            <>
              <dt>To admit this model</dt>
              <dd>
                add <code>{JSON.stringify(verdict.accept_served)}</code> to{" "}
                <code>accept_served</code>
              </dd>
            </>
          )}
        </dl>
      </Callout>
      {verdict.mismatch && <JsonBlock title="Mismatch record" value={verdict.mismatch} />}
    </>
  );
}
