/** The keys of the grid. */
import { NOT_PRESENT } from '../../tasks/features/pack.ts';
import type { Review } from './review.svelte.ts';

const PAGE_KEY_ROWS = 10;
export const CLASS_KEYS = 9;

/** Undefined for a key that means nothing here. */
export function actionOf(event: KeyboardEvent, review: Review): (() => unknown) | undefined {
  const { key, repeat } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return undefined;
  // A key that is held down must not settle one cell after another.
  const settle = (value?: string) => (): unknown => repeat || review.settle(value);
  if (/^\d$/.test(key)) {
    const classes = review.feature?.classes ?? [];
    const name = key === '0' ? NOT_PRESENT : classes.at(Number(key) - 1)?.name;
    return name === undefined ? undefined : settle(name);
  }
  return {
    ArrowDown: () => review.moveBy(1),
    ArrowUp: () => review.moveBy(-1),
    ArrowRight: () => review.moveBy(0, 1),
    ArrowLeft: () => review.moveBy(0, -1),
    PageDown: () => review.moveBy(PAGE_KEY_ROWS),
    PageUp: () => review.moveBy(-PAGE_KEY_ROWS),
    Home: () => review.moveTo(0),
    End: () => review.moveTo(Infinity),
    Enter: settle(),
    Backspace: () => review.unsettle(),
    Delete: () => review.unsettle(),
  }[key];
}
