/** What the keys, and the buttons that match them, mean. */
import { UserError } from '../../errors.ts';
import { findNames, NOUNS } from '../../labelling/scheme.ts';
import type { Direction } from '../../labelling/selection.ts';
import { SELECTING, UNDOING } from '../desk/key-guide.ts';
import { sharedIntent } from '../desk/keys.ts';
import { addSpan } from '../relations/editor/intents.ts';
import { linker } from '../relations/editor/linker.svelte.ts';
import { once, type Keys } from '../ui/keys.ts';
import { edit, labeller, type Intent } from './labeller.ts';
import type { View } from './protocol.ts';

export function choose(name: string): Intent {
  if (linker.isOn) return addSpan(name);
  return (view) =>
    view.note &&
    edit(
      view.mode === 'spans'
        ? { type: 'mark', name, range: labeller.selected() }
        : { type: 'choose', name },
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
  edit(
    view.mode === 'spans'
      ? { type: 'unmark', range: labeller.selected(), span: linker.chosen }
      : { type: 'clear' },
  )(view);

/** @param scroll moves the note's text by some lines */
export function intentOf(
  event: KeyboardEvent,
  scroll: (by: Direction) => void,
): Intent | undefined {
  const { key, altKey } = event;
  const shared = sharedIntent(event, labeller);
  if (event.ctrlKey || event.metaKey) return shared;
  if (key.startsWith('Arrow')) {
    // Alt with an arrow is the browser's own Back, wherever no selection needs it.
    if (altKey && labeller.view?.mode !== 'spans') return undefined;
    const direction = /Left|Up/.test(key) ? -1 : 1;
    const step = once(event, () => ({ type: direction > 0 ? 'forward' : 'back' }) as const);
    return (view) => {
      if (view.mode === 'spans') return shared?.();
      return /Left|Right/.test(key) ? step() : void scroll(direction);
    };
  }
  if (altKey) return undefined;
  if (/^\d$/.test(key)) return once(event, chooseNumber(Number(key)));
  switch (key) {
    case 'Enter':
      return once(event, edit({ type: 'accept' }));
    case 'Delete':
    case 'Backspace':
      return once(event, remove);
    case ';':
      if (linker.isOn) return undefined;
      return once<Intent>(event, ({ mode }) => ({
        type: 'mode',
        mode: mode === 'spans' ? 'classes' : 'spans',
      }));
    default:
      return shared;
  }
}

export function keysOf({ mode, scheme }: View): Keys {
  const classes: Keys = [
    ['1–9', scheme.several ? 'tick a class' : 'choose a class'],
    ['a–z', 'find one'],
    ['Enter', 'accept'],
    ['← →', 'back, skip'],
    ['Del', 'clear'],
  ];
  return [
    ...(mode === 'spans' ? SELECTING : classes),
    ...UNDOING,
    ['/', 'search'],
    [';', mode === 'spans' ? 'whole note' : 'text spans'],
  ];
}
