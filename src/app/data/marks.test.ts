import fc from 'fast-check';
import { expect, test } from 'vitest';
import { quote, toParts, toPieces } from './marks.ts';

test('marks exactly the code points of each span, across parts, and loses no text', () => {
  const unit = fc.constantFrom('a', ' ', '\r\n', '😀', '👩‍⚕️', 'e\u0301');
  const phrase = fc.string({ unit, minLength: 1 });
  const ends = fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 4 });
  const property = fc.property(phrase, fc.constantFrom(1, 3, 4000), ends, (words, times, pairs) => {
    const text = words.repeat(times);
    const characters = [...text];
    const spans = pairs.map((pair, index) => {
      const [start, last] = pair.map((n) => n % characters.length).sort((a, b) => a - b);
      return { start, end: last + 1, label: `L${index}` };
    });
    const parts = toParts(text);
    const pieces = parts.flatMap((part) => toPieces(part, spans));

    expect(parts.every(({ start, end }) => end - start <= 10_000)).toBe(true);
    expect(pieces.map((piece) => piece.text).join('')).toBe(text);
    expect(pieces.map((piece) => String(piece.depth).repeat([...piece.text].length)).join('')).toBe(
      characters
        .map((_, i) => spans.filter(({ start, end }) => start <= i && i < end).length)
        .join(''),
    );
    expect(pieces.flatMap(({ labels }) => labels).sort()).toEqual(spans.map(({ label }) => label));
    for (const span of spans) {
      expect(quote(parts, span)).toBe(characters.slice(span.start, span.end).join(''));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test('leaves the gap in a discontinuous span unmarked', () => {
  const parts = toParts('left and right knee');
  const fragments = [
    { start: 0, end: 4 },
    { start: 15, end: 19 },
  ];
  const span = { start: 0, end: 19, label: 'Site', fragments };
  expect(toPieces(parts[0], [span])).toEqual([
    { text: 'left', depth: 1, labels: ['Site'] },
    { text: ' and right ', depth: 0, labels: [] },
    { text: 'knee', depth: 1, labels: ['Site'] },
  ]);
  expect(quote(parts, span)).toBe('left … knee');
});
