import type { Ruler } from './graph.ts';
import type { Sheet } from './layout.ts';

/** Of tags and labels. */
export const SMALL_FONT = '600 11.5px/1 system-ui, sans-serif';

function rulerOf(font: string): Ruler {
  const context = document.createElement('canvas').getContext('2d');
  if (!context) throw new Error('This browser cannot measure text.');
  // As in the page, so that a line is as wide as its pieces.
  Object.assign(context, { font, fontKerning: 'none' });
  return (text) => context.measureText(text).width;
}

export function rulersOf(element: Element): Pick<Sheet, 'large' | 'small'> {
  const { fontSize, fontFamily } = getComputedStyle(element);
  return { large: rulerOf(`${fontSize} ${fontFamily}`), small: rulerOf(SMALL_FONT) };
}
