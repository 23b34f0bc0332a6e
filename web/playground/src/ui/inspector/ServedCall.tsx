import { useEffect, useState } from "preact/hooks";
import { request } from "../../server/connection";
import type { Harness, Pin, Verdict } from "../../server/protocol";
import { reasonOf } from "../../state/notice";
import { Callout, TextField } from "../controls";
import { JsonBlock } from "./PinJson";

export function ServedCall({ harness, pin }: { harness: Harness; pin: Pin }) {
  // Until it is edited, the call is the one that the pin asks for.
  const [servedModel = pin.model, setModel] = useState<string | undefined>(undefined);
  const [servedProvider = pin.providers?.[0]?.split("/")[0] ?? "", setProvider] = useState<
    string | undefined
  >(undefined);
  const [result, setResult] = useState<Verdict | string | undefined>(undefined);

  useEffect(() => {
    let wanted = true;
    void request("pin/simulate", {
      textDocument: { uri: harness.uri },
      harness: harness.name,
      servedModel,
      servedProvider,
    })
      .catch(reasonOf)
      .then((answer) => wanted && setResult(answer));
    return () => {
      wanted = false;
    };
  }, [harness, servedModel, servedProvider]);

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
        onInput={setModel}
      />
      <TextField
        label="Served provider"
        code
        placeholder="not recorded"
        value={servedProvider}
        onInput={setProvider}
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
