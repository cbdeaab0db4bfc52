/** Buttons that are safe to press again at once: they open and close, or have an opposite. */
const REPEATABLE = "[aria-expanded], [role=tab], .undo, .redo";

/**
 * The first click of a double click changes what is under the pointer. The second would apply a
 * plan that nobody has seen, undo an undo, or delete the next file.
 */
export function ignoreSecondClicks(): void {
  const listener = (event: MouseEvent): void => {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    if (event.detail < 2 || !button || button.matches(REPEATABLE)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", listener, { capture: true });
}
