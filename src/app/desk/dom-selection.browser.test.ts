import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toParts, toPieces } from '../ui/marks.ts';
import { offsetsIn } from './dom-selection.ts';

test('a selection between any two characters on screen gives their offsets in code points', () => {
  const unit = fc.constantFrom('a', ' ', '\r\n', '😀', '👩‍⚕️', 'e\u0301');
  const pair = fc.tuple(fc.nat(), fc.nat());
  const phrase = fc.string({ unit, minLength: 1 });
  const property = fc.property(
    phrase,
    fc.constantFrom(1, 900),
    pair,
    pair,
    (words, times, marked, chosen) => {
      const text = words.repeat(times);
      const { length } = [...text];
      const within = (ends: number[]) => {
        const [start, last] = ends.map((n) => n % length).sort((a, b) => a - b);
        return { start, end: last + 1 };
      };
      const page = document.createElement('div');
      const root = document.createElement('div');
      page.append('before 😀', root, 'after');
      const characters: [Node, number, number][] = [];
      for (const part of toParts(text)) {
        const paragraph = root.appendChild(document.createElement('p'));
        paragraph.dataset.start = String(part.start);
        for (const piece of toPieces(part, [{ ...within(marked), label: 'Sign' }])) {
          const parent = piece.marks.length
            ? paragraph.appendChild(document.createElement('mark'))
            : paragraph;
          const node = parent.appendChild(new Text(piece.text));
          let at = 0;
          for (const each of piece.text) characters.push([node, at, (at += each.length)]);
        }
      }

      const { start, end } = within(chosen);
      const range = new Range();
      range.setStart(characters[start][0], characters[start][1]);
      range.setEnd(characters[end - 1][0], characters[end - 1][2]);
      expect(offsetsIn(root, range)).toEqual({ start, end });
      range.setEnd(page.lastChild!, 2);
      expect(offsetsIn(root, range)).toEqual({ start, end: length });
      range.setStart(page.firstChild!, 2);
      expect(offsetsIn(root, range)).toEqual({ start: 0, end: length });
    },
  );
  fc.assert(property, { seed: 1, numRuns: 80 });
});
