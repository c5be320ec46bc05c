/** The keys as they are listed under a desk. */
import type { Keys } from '../ui/keys.ts';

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
