import { expect, test } from 'vitest';
import { phrasePattern } from './mask.ts';
import { phrasesIn } from './phrases.ts';

test.each([
  ['Seen at the Quillmoor Clinic today.', 'place', 'Quillmoor Clinic'],
  ['The Quillmoor Day Hospital rang.', 'place', 'Quillmoor Day Hospital'],
  ['SEEN AT QUILLMOOR CLINIC', 'place', 'QUILLMOOR CLINIC'],
  ['seen at quillmoor clinic', 'place', 'quillmoor clinic'],
  ["Moved to St. Orla's Hospice.", 'place', "St. Orla's Hospice"],
  ['Now on Ward 7b.', 'place', 'Ward 7b'],
  ["Reviewed by Dr. A. O'Quill on arrival.", 'name', "Dr. A. O'Quill"],
  ['Typed for Élodie Quill-Moor', 'name', 'Élodie Quill-Moor'],
  ['Lives in Quillmoor now.', 'name', 'Quillmoor'],
  [
    'Hello, this letter was dictated but not read.',
    'boilerplate',
    'this letter was dictated but not read',
  ],
])('in "%s" is the %s "%s", which a mask then finds', (note, kind, text) => {
  expect([...phrasesIn(note)]).toContainEqual(expect.objectContaining({ kind, text }));
  expect(note.match(phrasePattern(text))).toEqual([text]);
});

test('a mask takes whole words, however they are spaced, and reads no pattern', () => {
  const cut = (text: string, phrase: string) => text.replace(phrasePattern(phrase), '_');
  expect(cut('DR  QUILL, Dr.\nQuill, Dr Quillmoor', 'dr quill')).toBe('_, _, Dr Quillmoor');
  expect(cut('a b, axb', 'a.*b(')).toBe('_, axb');
  expect(cut('在北山医院就诊', '北山医院')).toBe('在_就诊');
});

test.each(['Aa ', 'A', 'Dr. ', 'aaaa ', 'A-'])('a long run of "%s" is read in one pass', (bit) => {
  const start = performance.now();
  expect([...phrasesIn(bit.repeat(30_000))].length).toBeLessThan(30_000);
  expect(performance.now() - start).toBeLessThan(5000);
});
