// The buttons of the search panel stay where they are, and are made to be clicked again.
const controls = "button:not(.cm-search *), [role=option], [data-clickable]";

/**
 * Makes a double click on a control count as one click. The second press would land on whatever the
 * first one put there, such as the next fix or the text below a list. A control that is meant to be
 * clicked again at once has the attribute `data-repeats`.
 */
export function ignoreSecondClicks(): void {
  let first: Element | null = null;
  const filter = (event: MouseEvent) => {
    const control = (event.target as Element).closest(controls);
    if (event.type === "mousedown" && event.detail === 1) first = control;
    if (!first || event.detail < 2) return;
    if (control === first && control.hasAttribute("data-repeats")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("mousedown", filter, { capture: true });
  addEventListener("click", filter, { capture: true });
}
