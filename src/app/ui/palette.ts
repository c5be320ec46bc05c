import { COLOURS } from '../../palette.ts';

/** A CSS colour for fills and lines, not for text. Give it to a `style:` directive. */
export function colourOf(label: string, labels: readonly string[]): string {
  const index = labels.indexOf(label);
  return index < 0 ? 'var(--accent)' : COLOURS[index % COLOURS.length];
}
