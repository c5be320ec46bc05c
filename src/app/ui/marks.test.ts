import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CodePoints } from '../../data/annotations/offsets.ts';
import { quote, toParts, toPieces } from './marks.ts';

test('marks exactly the code points of each span, across parts, and loses no text', () => {
  const unit = fc.constantFrom('a', ' ', '\r\n', '😀', '👩‍⚕️', 'e\u0301');
  const phrase = fc.string({ unit, minLength: 1 });
  const ends = fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 4 });
  const property = fc.property(phrase, fc.constantFrom(1, 3, 1600), ends, (words, times, pairs) => {
    const text = words.repeat(times);
    const characters = [...text];
    const spans = pairs.map((pair, index) => {
      const [start, last] = pair.map((n) => n % characters.length).sort((a, b) => a - b);
      return { start, end: last + 1, label: `L${index}` };
    });
    const parts = toParts(text);
    const pieces = parts.flatMap((part) => toPieces(part, spans));

    expect(parts.every(({ start, end }) => end - start <= 4000)).toBe(true);
    expect(pieces.map((piece) => piece.text).join('')).toBe(text);
    expect(
      pieces.map((piece) => String(piece.marks.length).repeat([...piece.text].length)).join(''),
    ).toBe(
      characters
        .map((_, i) => spans.filter(({ start, end }) => start <= i && i < end).length)
        .join(''),
    );
    expect(pieces.flatMap(({ tags }) => tags).sort()).toEqual(spans.map(({ label }) => label));
    for (const span of spans) {
      expect(quote(new CodePoints(text), span)).toBe(
        characters.slice(span.start, span.end).join(''),
      );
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
  expect(toPieces(parts[0], [span])).toMatchObject([
    { text: 'left', marks: [span], tags: ['Site'] },
    { text: ' and right ', marks: [], tags: [] },
    { text: 'knee', marks: [span], tags: ['Site'] },
  ]);
  expect(quote(new CodePoints(parts[0].text), span)).toBe('left … knee');
});

test('shades evidence without a tag, and cuts at the selection', () => {
  const evidence = { start: 0, end: 10, label: 'urgent', weight: 0.5 };
  expect(toPieces(toParts('chest pain now')[0], [evidence], { start: 6, end: 14 })).toEqual([
    { text: 'chest ', marks: [evidence], tags: [], selected: false },
    { text: 'pain', marks: [evidence], tags: [], selected: true },
    { text: ' now', marks: [], tags: [], selected: true },
  ]);
});
