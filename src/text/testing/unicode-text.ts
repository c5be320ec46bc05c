import fc from 'fast-check';

/** Characters that each stage of the tokenizer treats specially. */
export const AWKWARD = [
  ...'abcABC12.#[]_$ \t\r\n\0\v\x7f\x85\xa0\xad\u200b\u200d\u2028\u3000\ufeff\ufffd',
  ...'éÉñİıßẞΣσςǅµ°—’한が中\uf900\u{2f800}😀👩\ufe0f\u{10400}\u{10428}',
  // Combining marks of several classes: some are stripped, some are kept and reordered.
  ...'\u0301\u0323\u0334\u0344\u0345\u034f\u0f73\u302e\u1b44\u08d4\u{1d165}\u{1d16d}\u{1d15f}',
];

export function unicodeText(words: string[]) {
  const part = fc.oneof(
    { weight: 8, arbitrary: fc.constantFrom(...AWKWARD) },
    { weight: 3, arbitrary: fc.constantFrom(' ', '[MASK]', '[mask]', '[SEP', ...words) },
    { weight: 1, arbitrary: fc.string({ unit: 'binary', maxLength: 2 }) },
    { weight: 1, arbitrary: fc.string({ unit: 'grapheme', maxLength: 2 }) },
  );
  return fc.array(part, { maxLength: 40, size: 'max' }).map((parts) => parts.join(''));
}
