import type { Harness } from "../../server/protocol";
import { CopyButton } from "../controls";

export function PinJson({ harness }: { harness: Harness }) {
  // A routing object cannot be made of values that a template decides.
  const isUnknown = !harness.routing && harness.unknown?.some((key) => key.startsWith("model_pin"));
  return (
    <>
      <JsonBlock title="Pin" value={harness.model_pin} />
      {!isUnknown && <JsonBlock title="Routing object" value={harness.routing} />}
    </>
  );
}

export function JsonBlock({ title, value }: { title: string; value?: object }) {
  const json = value && JSON.stringify(value, null, 2);
  return (
    <section aria-label={title}>
      <div class="section-head">
        <h3>{title}</h3>
        {json && <CopyButton text={json} label="Copy" look="quiet small" />}
      </div>
      {json ? <pre class="json">{json}</pre> : <p class="muted">This pin has none.</p>}
    </section>
  );
}
