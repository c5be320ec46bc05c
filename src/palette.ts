/**
 * Okabe and Ito's colours, which people with any common colour blindness tell apart, with grey for
 * their black. They repeat after eight, so a name must always stand beside its colour.
 */
export const COLOURS = [
  'light-dark(#0072b2, #3d9be0)',
  '#e69f00',
  'light-dark(#009e73, #1fb88d)',
  '#cc79a7',
  'light-dark(#d55e00, #f0762a)',
  'light-dark(#56b4e9, #a3dbfa)',
  'light-dark(#d9cb1e, #f0e442)',
  'light-dark(#66757c, #aab6bc)',
];
