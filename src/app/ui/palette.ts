/**
 * Label colours: Okabe and Ito's, which people with any common colour blindness tell apart, with
 * grey for their black. They repeat after eight, so a label's name must always stand beside its colour.
 */
const COLOURS = [
  'light-dark(#0072b2, #3d9be0)',
  '#e69f00',
  'light-dark(#009e73, #1fb88d)',
  '#cc79a7',
  'light-dark(#d55e00, #f0762a)',
  'light-dark(#56b4e9, #a3dbfa)',
  'light-dark(#d9cb1e, #f0e442)',
  'light-dark(#66757c, #aab6bc)',
];

/** A CSS colour for fills and lines, not for text. Give it to a `style:` directive. */
export function colourOf(label: string, labels: readonly string[]): string {
  const index = labels.indexOf(label);
  return index < 0 ? 'var(--accent)' : COLOURS[index % COLOURS.length];
}
