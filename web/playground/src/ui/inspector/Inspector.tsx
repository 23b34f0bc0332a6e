import { signal } from "@preact/signals";
import { ChevronRight } from "lucide";
import type { Offer } from "../../editor/diagnostics";
import { connection } from "../../server/connection";
import type { Harness } from "../../server/protocol";
import { inspection } from "../../state/checks";
import { jumpTo, nameAt } from "../../state/documents";
import { Callout, Offers } from "../controls";
import { Icon, ToneIcon } from "../Icon";
import { Tabs } from "../Tabs";
import { HarnessForm } from "./HarnessForm";
import { PinJson } from "./PinJson";
import { PinTable } from "./PinTable";
import { RouteGrid } from "./RouteGrid";
import { ServedCall } from "./ServedCall";

const tabs = ["Pin", "Try a call", "JSON", "Form"];
const tab = signal("Pin");
const maxListed = 200;

export function Inspector() {
  const inspected = connection.value.phase === "failed" ? undefined : inspection.value;
  return (
    <section class="card inspector" aria-label="Inspector">
      {inspected?.harness ? <Details {...inspected} /> : <Overview all={inspected?.all} />}
    </section>
  );
}

function Details({ harness, offers }: { harness: Harness; offers: Offer[] }) {
  const select = (id: string) => {
    tab.value = id;
  };
  return (
    <>
      <div class="inspector-head">
        <h2>{harness.name}</h2>
        <ul class="chips">
          {[harness.harness, harness.schedule, ...(harness.triggers ?? [])]
            .filter(Boolean)
            .map((fact) => (
              <li key={fact}>{fact}</li>
            ))}
        </ul>
      </div>
      <div class="bar">
        <Tabs
          label="Views"
          panel="inspector-panel"
          tabs={tabs.map((id) => ({ id, content: id }))}
          selected={tab.value}
          onSelect={select}
        />
      </div>

      <div
        id="inspector-panel"
        class="inspector-body stack"
        role="tabpanel"
        aria-label={tab.value}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
      >
        <Panel harness={harness} offers={offers} />
      </div>
    </>
  );
}

function Panel({ harness, offers }: { harness: Harness; offers: Offer[] }) {
  const pin = harness.model_pin;
  if (tab.value === "Form")
    return <HarnessForm key={`${harness.uri} ${harness.name}`} harness={harness} />;
  if (pin && tab.value === "JSON") return <PinJson harness={harness} />;
  if (pin && tab.value === "Try a call")
    return <ServedCall key={harness.name} harness={harness} pin={pin} />;
  return (
    <>
      {pin ? (
        <PinTable pin={pin} harness={harness} />
      ) : (
        <Callout tone="info">This harness has no model pin.</Callout>
      )}
      <Offers offers={offers} />
      <RouteGrid harness={harness} />
    </>
  );
}

function Overview({ all }: { all?: Harness[] }) {
  const hint = all?.length
    ? "Choose a harness, or put the cursor in one."
    : "The harness under the cursor shows here, with its pin.";

  return (
    <>
      <div class="inspector-head">
        <h2>Harnesses</h2>
      </div>
      <div class="inspector-body stack">
        <p class="muted">{hint}</p>
        <ul class="harness-list">
          {all?.slice(0, maxListed).map((harness) => (
            <li key={`${harness.uri} ${harness.range.start.line}`}>
              <button type="button" onClick={() => jumpTo(harness)}>
                <span>
                  <strong>
                    {harness.name} {harness.faulty && <ToneIcon tone="error" />}
                  </strong>
                  <span class="muted">
                    {[harness.harness, harness.model_pin?.model, nameAt(harness.uri)]
                      .filter(Boolean)
                      .join(" · ")}
                  </span>
                </span>
                <Icon of={ChevronRight} />
              </button>
            </li>
          ))}
        </ul>
        {all && all.length > maxListed && <p class="muted">And {all.length - maxListed} more.</p>}
      </div>
    </>
  );
}
