import { SvelteSet } from 'svelte/reactivity';

/** The parts of a long note that have come into view. Each element has its index in `data-index`. */
export class SeenParts {
  private readonly seen = new SvelteSet([0]);
  private readonly observer = new IntersectionObserver((entries) => {
    for (const { isIntersecting, target } of entries) {
      if (isIntersecting) this.seen.add(Number((target as HTMLElement).dataset.index));
    }
  });

  has(index: number): boolean {
    return this.seen.has(index);
  }

  readonly watch = (element: Element): (() => void) => {
    this.observer.observe(element);
    return () => this.observer.unobserve(element);
  };
}
