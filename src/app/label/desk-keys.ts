/** The keys that mean the same at every desk. */
import type { AnyDesk, Move } from './desk.svelte.ts';

export const NUMBER_KEYS = 9;

/** Whether the key is for the control that has the focus. */
export function isNative({ target, key, defaultPrevented }: KeyboardEvent): boolean {
  const within = (selector: string): boolean => (target as Element).closest(selector) !== null;
  return (
    defaultPrevented || within('input, select, dialog') || (key === 'Enter' && within('a, button'))
  );
}

/** After a click, Enter must go to the note rather than press the button again. */
export function returnsFocus({ target, detail }: MouseEvent): boolean {
  const own = (target as Element).closest('main button:not(dialog *, [aria-haspopup])');
  return detail > 0 && own !== null;
}

/** A key that is held down moves the selection, but must not run through the notes. */
export function once<Intent>(event: KeyboardEvent, intent: Intent): Intent | (() => undefined) {
  return event.repeat ? () => undefined : intent;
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
