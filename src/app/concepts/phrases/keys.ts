/** The keys of the phrase review. */
import { isNative, once } from '../../ui/keys.ts';
import type { Reviewer } from './reviewer.svelte.ts';

/** Undefined for a key that means nothing here, or that belongs to the control in focus. */
export function actionOf(event: KeyboardEvent, reviewer: Reviewer): (() => void) | undefined {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if (isNative(event) || altKey) return undefined;
  if (ctrlKey || metaKey) return key === 'z' ? () => reviewer.undo() : undefined;
  if (key === ' ') return target instanceof HTMLButtonElement ? undefined : () => reviewer.tick();
  const label = /^[1-9]$/.test(key) ? reviewer.labels.at(+key - 1) : undefined;
  if (label !== undefined) return once(event, () => reviewer.decide(label));
  const action = {
    enter: () => reviewer.decide(),
    x: () => reviewer.decide(null),
    a: () => reviewer.tickLikely(),
    u: () => reviewer.undo(),
    escape: () => reviewer.ticked.clear(),
  }[key.toLowerCase()];
  return action && once(event, action);
}
