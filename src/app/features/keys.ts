/** The keys of the grid. */
import { NOT_PRESENT } from '../../tasks/features/pack.ts';
import { isModified, once } from '../ui/keys.ts';
import type { Review } from './review.svelte.ts';

const PAGE_KEY_ROWS = 10;

/** Undefined for a key that means nothing here. */
export function actionOf(event: KeyboardEvent, review: Review): (() => unknown) | undefined {
  const { key } = event;
  if (isModified(event)) return undefined;
  const settle = (value?: string): (() => unknown) => once(event, () => review.settle(value));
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
