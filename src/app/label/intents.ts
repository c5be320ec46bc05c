/** What the keys, and the buttons that match them, mean. */
import { UserError } from '../../errors.ts';
import { findNames, NOUNS } from '../../labelling/scheme.ts';
import type { Direction } from '../../labelling/selection.ts';
import { edit, labeller, type Intent } from './labeller.svelte.ts';

export const NUMBER_KEYS = 9;

function selected(): NonNullable<typeof labeller.selection> {
  if (labeller.selection) return labeller.selection;
  throw new UserError('Select some words first, with the mouse or the arrow keys.');
}

export function choose(name: string): Intent {
  return (view) =>
    view.note &&
    edit(
      view.mode === 'spans' ? { type: 'mark', name, range: selected() } : { type: 'choose', name },
    )(view);
}

/** @param index among the names that hold the typed text */
export function chooseTyped(typed: string, index: number): Intent {
  return (view) => {
    const name = findNames(view.scheme[view.mode], typed).at(index);
    if (name !== undefined) return choose(name)(view);
    throw new UserError(`No ${NOUNS[view.mode]} matches “${typed}”; press + to add one.`);
  };
}

function chooseNumber(number: number): Intent {
  return (view) => {
    const { mode, scheme } = view;
    if (number === 0 && mode === 'classes' && scheme.several) return edit({ type: 'none' })(view);
    const name = scheme[mode][number - 1];
    if (name !== undefined) return choose(name)(view);
    throw new UserError(`No ${NOUNS[mode]} has the key ${number}; press + to add one.`);
  };
}

export const remove: Intent = (view) =>
  view.note &&
  edit(view.mode === 'spans' ? { type: 'unmark', range: selected() } : { type: 'clear' })(view);

/** @param scroll moves the note's text by some lines */
export function intentOf(
  event: KeyboardEvent,
  scroll: (by: Direction) => void,
): Intent | undefined {
  const { key, shiftKey, altKey } = event;
  if (event.ctrlKey || event.metaKey) {
    const type = { z: shiftKey ? 'redo' : 'undo', y: 'redo' }[key.toLowerCase()] as 'undo' | 'redo';
    return type && (() => ({ type }));
  }
  const direction = /Left|Up/.test(key) ? -1 : 1;
  const step = { type: direction > 0 ? 'forward' : 'back' } as const;
  // A key that is held down moves the selection, but must not run through the notes.
  const once = (intent: Intent): Intent => (event.repeat ? () => undefined : intent);

  if (key.startsWith('Arrow')) {
    const across = key === 'ArrowLeft' || key === 'ArrowRight';
    // Alt with an arrow is the browser's own Back, wherever no selection needs it.
    if (altKey && labeller.view?.mode !== 'spans') return undefined;
    return (view) => {
      if (view.mode === 'classes') return across ? once(() => step)(view) : void scroll(direction);
      const { selector, selection } = labeller;
      const stride = across ? (altKey ? 'grapheme' : 'word') : 'sentence';
      labeller.selection =
        shiftKey && across && selection
          ? selector.extend(selection, direction, stride)
          : selector.move(selection, direction, stride);
    };
  }
  if (altKey) return undefined;
  if (/^\d$/.test(key)) return once(chooseNumber(Number(key)));
  switch (key) {
    case 'Enter':
      return once(edit({ type: 'accept' }));
    case 'Delete':
    case 'Backspace':
      return once(remove);
    case ',':
    case '.':
      return once(() => ({ type: key === '.' ? 'forward' : 'back' }));
    case ';':
      return once(({ mode }) => ({ type: 'mode', mode: mode === 'spans' ? 'classes' : 'spans' }));
    case 'Escape':
      return () => void (labeller.selection = undefined);
  }
}
