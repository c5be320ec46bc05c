/** Classes of characters as the reference tokenizer sees them, whatever this engine's Unicode. */
import tables from './characters.json' with { type: 'json' };

export const CONTROL = 1;
export const SPACE = 2;
export const PUNCTUATION = 4;
export const CHINESE = 8;
export const ACCENT = 16;
/** Has a canonical decomposition. */
export const COMPOSED = 32;
export const LETTER = 64;
export const NUMBER = 128;

const CODE_POINTS = 0x110000;

/** The flags above, by code point. */
export const CLASSES = paint([
  [CONTROL, tables.control],
  [SPACE, tables.space],
  [PUNCTUATION, tables.punctuation],
  [CHINESE, tables.chinese],
  [ACCENT, tables.accent],
  [COMPOSED, tables.composed],
  [LETTER, tables.letter],
  [NUMBER, tables.number],
]);

/** The canonical combining class, by code point. */
export const COMBINING = paint(
  Object.entries(tables.combining).map(([rank, bounds]) => [Number(rank), bounds]),
);

function paint(layers: [value: number, bounds: number[]][]): Uint8Array {
  const table = new Uint8Array(CODE_POINTS);
  for (const [value, bounds] of layers) {
    for (let i = 0; i < bounds.length; i += 2) {
      // Long ranges are filled natively. They overlap only the short ones of later layers.
      if (value === CONTROL) table.fill(value, bounds[i], bounds[i + 1]);
      else for (let code = bounds[i]; code < bounds[i + 1]; code++) table[code] |= value;
    }
  }
  return table;
}

/** A lone surrogate becomes U+FFFD, as it would in a file. */
export function codePoints(text: string): Int32Array {
  const codes = new Int32Array(text.length);
  let length = 0;
  for (let i = 0; i < text.length; i++) {
    let code = text.charCodeAt(i);
    if ((code & 0xf800) === 0xd800) {
      code = text.codePointAt(i) ?? code;
      if (code > 0xffff) i++;
      else code = 0xfffd;
    }
    codes[length++] = code;
  }
  return codes.subarray(0, length);
}
