import type { ComponentChildren } from "preact";

interface Props {
  label: string;
  /** The id of the panel that the tabs control. */
  panel: string;
  tabs: { id: string; content: ComponentChildren }[];
  selected: string;
  onSelect(id: string): void;
}

export function Tabs({ label, panel, tabs, selected, onSelect }: Props) {
  const move = (event: KeyboardEvent & { currentTarget: HTMLElement }) => {
    const at = tabs.findIndex(({ id }) => id === selected);
    const target = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[
      event.key
    ];
    if (target === undefined) return;
    event.preventDefault();
    const tab = [...event.currentTarget.querySelectorAll("button")].at(target);
    tab?.focus();
    tab?.click();
  };
  return (
    <div class="tabs" role="tablist" aria-label={label} onKeyDown={move}>
      {tabs.map(({ id, content }) => (
        <button
          key={id}
          ref={id === selected ? keepInView : undefined}
          type="button"
          role="tab"
          aria-selected={id === selected}
          aria-controls={panel}
          tabIndex={id === selected ? 0 : -1}
          onClick={() => onSelect(id)}
        >
          {content}
        </button>
      ))}
    </div>
  );
}

/** Scrolls the strip alone; scrollIntoView would move the page too. */
function keepInView(tab: HTMLElement | null): void {
  const strip = tab?.parentElement;
  if (tab && strip) strip.scrollLeft = tab.offsetLeft - (strip.clientWidth - tab.offsetWidth) / 2;
}
