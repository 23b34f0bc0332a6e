import { type Signal, signal } from "@preact/signals";
import { LayoutList } from "lucide";
import type { ComponentChildren } from "preact";
import { connection } from "../../server/connection";
import type { Harness } from "../../server/protocol";
import { fleetWanted, type HarnessInspection, inspecting, inspection } from "../../state/checks";
import { Button, Callout, Offers } from "../controls";
import { Tabs } from "../Tabs";
import { Coverage } from "./Coverage";
import { Fleet } from "./Fleet";
import { HarnessForm } from "./HarnessForm";
import { PinChanges } from "./PinChanges";
import { PinJson } from "./PinJson";
import { PinTable } from "./PinTable";
import { Providers } from "./Providers";
import { RouteGrid } from "./RouteGrid";
import { ServedCall } from "./ServedCall";
import { Timetable } from "./Timetable";
import { UnsavedForms } from "./UnsavedForms";

const harnessTabs = ["Pin", "Providers", "Try a call", "JSON", "Form"];
const harnessTab = signal("Pin");
const fleetTabs = ["Fleet", "Week", "Changes"];
const fleetTab = signal("Fleet");

export function Inspector() {
  const failed = connection.value.phase === "failed";
  const inspected = failed ? undefined : inspection.value;
  const formOnShow = inspected?.harness && harnessTab.value === "Form";
  const showForm = () => {
    harnessTab.value = "Form";
  };
  return (
    <section class="card inspector" aria-label="Inspector" aria-busy={!failed && inspecting.value}>
      {inspected?.harness ? <Details {...inspected} /> : <Overview all={inspected?.all ?? []} />}
      <div class="reminders">
        <UnsavedForms shown={formOnShow ? inspected.subject : undefined} showForm={showForm} />
      </div>
    </section>
  );
}

function Details(inspected: HarnessInspection) {
  const { name, harness: kind, schedule, triggers = [] } = inspected.harness;
  const showFleet = () => {
    fleetWanted.value = true;
  };
  return (
    <>
      <div class="inspector-head">
        <div>
          <h2>{name}</h2>
          <ul class="chips">
            {[kind, schedule, ...triggers].filter(Boolean).map((fact) => (
              <li key={fact}>{fact}</li>
            ))}
          </ul>
        </div>
        <Button
          icon={LayoutList}
          label="All harnesses"
          look="quiet small icon-only"
          onClick={showFleet}
        />
      </div>
      <Views names={harnessTabs} selected={harnessTab}>
        <HarnessView {...inspected} />
      </Views>
    </>
  );
}

function HarnessView(inspected: HarnessInspection) {
  const { harness, offers } = inspected;
  const pin = harness.model_pin;
  const tab = harnessTab.value;
  if (tab === "Form") return <HarnessForm {...inspected} />;
  // An answer about one harness must not stay on show for the next.
  const key = `${harness.uri} ${harness.name}`;
  if (pin && tab === "JSON") return <PinJson harness={harness} />;
  if (pin && tab === "Providers") return <Providers key={key} {...inspected} pin={pin} />;
  if (pin && tab === "Try a call") return <ServedCall key={key} {...inspected} pin={pin} />;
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

function Overview({ all }: { all: Harness[] }) {
  return (
    <>
      <div class="inspector-head">
        <h2>Harnesses</h2>
      </div>
      <Views names={fleetTabs} selected={fleetTab}>
        <Coverage />
        {fleetTab.value === "Fleet" && <Fleet all={all} />}
        {fleetTab.value === "Week" && <Timetable all={all} />}
        {fleetTab.value === "Changes" && <PinChanges all={all} />}
      </Views>
    </>
  );
}

interface ViewsProps {
  names: string[];
  selected: Signal<string>;
  children: ComponentChildren;
}

function Views({ names, selected, children }: ViewsProps) {
  return (
    <>
      <div class="bar">
        <Tabs
          label="Views"
          panel="inspector-panel"
          tabs={names.map((id) => ({ id, content: id }))}
          selected={selected.value}
          onSelect={(id) => {
            selected.value = id;
          }}
        />
      </div>
      <div
        key={selected.value}
        id="inspector-panel"
        class="inspector-body stack"
        role="tabpanel"
        aria-label={selected.value}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
      >
        {children}
      </div>
    </>
  );
}
