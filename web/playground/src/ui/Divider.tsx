import type { Signal } from "@preact/signals";

const [minShare, maxShare, keyStep] = [10, 80, 5];

/** The top edge of a pane. Moving it sets `share`, the pane's percentage of its parent's height. */
export function Divider({ label, share }: { label: string; share: Signal<number | undefined> }) {
  const moveTo = (edge: HTMLElement, y: number, by = 0) => {
    const { bottom, height } = (edge.closest(".card") as HTMLElement).getBoundingClientRect();
    const wanted = (100 * (bottom - y)) / height + by;
    share.value = Math.round(Math.max(minShare, Math.min(maxShare, wanted)));
  };
  return (
    <hr
      class="divider"
      aria-label={label}
      aria-valuemin={minShare}
      aria-valuemax={maxShare}
      aria-valuenow={share.value ?? 33}
      tabIndex={0}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={({ currentTarget, pointerId, clientY }) => {
        if (currentTarget.hasPointerCapture(pointerId)) moveTo(currentTarget, clientY);
      }}
      onDblClick={() => {
        share.value = undefined;
      }}
      onKeyDown={(event) => {
        const by = { ArrowUp: keyStep, ArrowDown: -keyStep }[event.key];
        if (!by) return;
        event.preventDefault();
        const pane = event.currentTarget.parentElement as HTMLElement;
        moveTo(event.currentTarget, pane.getBoundingClientRect().top, by);
      }}
    />
  );
}
