/** What the keys of the Notes tab, and the buttons that match them, mean. */
import { FLAGS } from '../../../context/flags.ts';
import type { Range } from '../../../data/annotations/types.ts';
import { UserError } from '../../../errors.ts';
import type { Direction } from '../../../labelling/selection.ts';
import { spanAround } from '../../../labelling/spans.ts';
import { SELECTING, UNDOING } from '../../desk/key-guide.ts';
import { sharedIntent } from '../../desk/keys.ts';
import { isModified, once, type Keys } from '../../ui/keys.ts';
import type { Flag } from '../mention.ts';
import { checker, type Intent } from './checker.ts';

export const FLAG_KEYS: Record<Flag, string> = {
  negated: 'N',
  uncertain: 'U',
  historical: 'P',
  otherPerson: 'S',
  allergy: 'G',
};

export const KEYS: Keys = [['J K', 'step through marks'], ...SELECTING, ...UNDOING];

/** A plain copy, since a mention holds more than a worker needs. */
function selected(): Range {
  const { start, end } = checker.selected();
  return { start, end };
}

export function select({ start, end }: Range): Intent {
  return () => void (checker.selection = { start, end });
}

export function mark(label: string): Intent {
  return () => ({ type: 'mark', range: selected(), label });
}

/** The whole of it stays selected, so that the same can be done to every mention. */
export const unmark: Intent = ({ note }) => {
  checker.selection = spanAround(note?.spans ?? [], selected()) ?? selected();
  return { type: 'unmark', range: selected() };
};

export function flag(name: Flag): Intent {
  return () => ({ type: 'flag', range: selected(), flag: name });
}

export const everywhere: Intent = () => ({ type: 'everywhere', range: selected() });

function markByNumber(number: number): Intent {
  return (view) => {
    const label = view.labels[number - 1] as string | undefined;
    if (label !== undefined) return mark(label)(view);
    throw new UserError(`No type has the key ${number}; press + to add one.`);
  };
}

function step(direction: Direction): Intent {
  return (view) => {
    const { spans = [] } = view.note ?? {};
    const from = checker.selection;
    const next =
      direction > 0
        ? spans.find(({ start }) => !from || start > from.start)
        : spans.findLast(({ start }) => !from || start < from.start);
    return next && select(next)(view);
  };
}

export function intentOf(event: KeyboardEvent): Intent | undefined {
  const shared = sharedIntent(event, checker);
  if (shared || isModified(event)) return shared;
  const key = event.key.toUpperCase();
  if (key === 'J' || key === 'K') return step(key === 'J' ? 1 : -1);
  if (/^[1-9]$/.test(key)) return once(event, markByNumber(Number(key)));
  const flagged = FLAGS.find((each) => FLAG_KEYS[each] === key);
  if (flagged) return once(event, flag(flagged));
  if (key === 'A') return once(event, everywhere);
  if (key === 'DELETE' || key === 'BACKSPACE') return once(event, unmark);
  return key === 'ENTER' ? once<Intent>(event, () => ({ type: 'check' })) : undefined;
}
