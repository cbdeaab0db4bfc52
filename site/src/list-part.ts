// A run of rows in a long list. It tells Rust when to draw its rows, and when to let them go.

/** It sends the event "inview", or "near" when it is next to the view or in use, or else "far". */
export class ListPart extends HTMLElement {
  static readonly #observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (target instanceof ListPart) target.#isInView = isIntersecting;
    }
    const parts = entries.flatMap(({ target }) =>
      target instanceof ListPart ? target.#withNeighbours() : [],
    );
    // All are measured before any is changed, so that the page is laid out once.
    const measured = [...new Set(parts)].map((part) => ({ part, height: part.offsetHeight }));
    for (const { part, height } of measured) part.#report(height);
  });

  #isInView = false;

  connectedCallback(): void {
    ListPart.#observer.observe(this);
  }

  disconnectedCallback(): void {
    ListPart.#observer.unobserve(this);
  }

  #withNeighbours(): ListPart[] {
    const run = [this.previousElementSibling, this, this.nextElementSibling];
    return run.filter((it) => it instanceof ListPart);
  }

  #report(height: number): void {
    // The whole list is hidden, and comes back as it was.
    if (height === 0) return;
    const isInUse = this.querySelector(":focus, [aria-expanded='true']") !== null;
    const isNear = isInUse || this.#withNeighbours().some((part) => part.#isInView);
    if (!isNear) this.style.setProperty("--part-height", `${height}px`);
    this.dispatchEvent(new Event(this.#isInView ? "inview" : isNear ? "near" : "far"));
  }
}
