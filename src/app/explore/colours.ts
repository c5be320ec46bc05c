import { COLOURS } from '../../palette.ts';
import { LEFT_OVER } from '../../review/groups.ts';
import type { Colouring } from './explore-service.ts';

/** The palette without its grey, which is for notes in no group, and then some more. */
const HUES = [
  ...COLOURS.slice(0, -1),
  'light-dark(#4b2a9e, #a08cf0)',
  'light-dark(#8a1f4f, #e0457b)',
  '#8f9a27',
  'light-dark(#7a4a21, #c29468)',
  'light-dark(#0d5c2e, #8fe39b)',
  '#c74be0',
  '#17c3c9',
];
/** From low to high, by lightness as well as hue. */
const BANDS = [
  'light-dark(#46327e, #8a70d6)',
  '#2a788e',
  '#35b779',
  'light-dark(#d9b310, #fde725)',
];
const GREYS = new Map([
  [LEFT_OVER.other, 'light-dark(#66757c, #aab6bc)'],
  [LEFT_OVER.empty, 'light-dark(#b4c0c5, #55656d)'],
]);

export function coloursOf({ names, ordered }: Colouring): string[] {
  const palette = ordered ? BANDS : HUES;
  return names.map((name, i) => GREYS.get(name) ?? palette[i % palette.length]);
}

export function isLeftOver(name: string): boolean {
  return GREYS.has(name);
}
