/** The keys that mean the same at every desk. */
import { isWithin, once } from '../ui/keys.ts';
import type { AnyDesk, Move } from './desk.svelte.ts';

/** After a click, Enter must go to the note rather than press the button again. */
export function returnsFocus(event: MouseEvent): boolean {
  return event.detail > 0 && isWithin(event, 'main button:not(dialog *, [aria-haspopup])');
}

/** Undo and redo, back and skip, and the arrows and Escape, which work the selection. */
export function sharedIntent(
  event: KeyboardEvent,
  desk: AnyDesk,
): (() => Move | undefined) | undefined {
  const { key, shiftKey, altKey } = event;
  if (event.ctrlKey || event.metaKey) {
    const type = { z: shiftKey ? 'redo' : 'undo', y: 'redo' }[key.toLowerCase()] as 'undo' | 'redo';
    return type && (() => ({ type }));
  }
  if (key.startsWith('Arrow')) {
    const direction = /Left|Up/.test(key) ? -1 : 1;
    const across = key === 'ArrowLeft' || key === 'ArrowRight';
    const stride = across ? (altKey ? 'grapheme' : 'word') : 'sentence';
    return () => {
      const { selector, selection } = desk;
      desk.selection =
        shiftKey && across && selection
          ? selector.extend(selection, direction, stride)
          : selector.move(selection, direction, stride);
      return undefined;
    };
  }
  if (altKey) return undefined;
  if (key === 'Escape') return () => void (desk.selection = undefined);
  if (key !== ',' && key !== '.') return undefined;
  return once(event, (): Move => ({ type: key === '.' ? 'forward' : 'back' }));
}
