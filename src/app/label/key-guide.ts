/** The keys as they are listed under a desk. */
import type { View } from './protocol.ts';

export type Keys = readonly (readonly [key: string, meaning: string])[];

const COMMAND = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl';

export const SELECTING: Keys = [
  ['← → ↑ ↓', 'select'],
  ['Shift ← →', 'extend'],
  ['Alt', 'by letter'],
  ['1–9', 'mark'],
  ['Del', 'remove'],
  [', .', 'back, skip'],
];

export const UNDOING: Keys = [
  [`${COMMAND} Z`, 'undo'],
  [`${COMMAND} Y`, 'redo'],
];

export const LINKING: Keys = [
  ...SELECTING.filter(([key]) => key !== 'Alt'),
  ['[ ]', 'span'],
  ['>', 'link'],
  ['=', 'value'],
  [':', 'its links'],
  ...UNDOING,
];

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
