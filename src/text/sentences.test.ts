import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitSentences } from './sentences.ts';

function sentencesOf(text: string): string[] {
  const points = [...text];
  return splitSentences(text).map(({ start, end }) => points.slice(start, end).join(''));
}

test.each([
  'Seen by Dr. J. Rao at 2.30 p.m. on Monday. ¦Takes 2.5 mg b.i.d. for pain, e.g. at night.',
  'Grew E. coli. ¦Has hepatitis B. ¦Has MS. ¦no fever. ¦cough!',
  '🙂 Fever? ¦No. ¦Pain ? appendicitis',
  'Plan:\n¦1. Aspirin\r\n¦2. Review\n\n¦- rest\n¦- fluids',
  'She was seen today and has had no further chest\npain or\nSOB.\n¦Well',
  'Pulse: 80\n¦Rhythm: regular',
  'No fever.¦Cough persists. ¦发烧。¦咳嗽',
])('%j', (marked) => {
  expect(sentencesOf(marked.replaceAll('¦', ''))).toEqual(marked.split('¦').map((s) => s.trim()));
});

test('sentences are trimmed, and hold every character but white space once', () => {
  const unit = fc.constantFrom(...'aB1 .?!\n\r\t:"🙂。');
  const check = (text: string): void => {
    const sentences = sentencesOf(text);
    expect(sentences.join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
    for (const sentence of sentences) expect(sentence).toMatch(/^\S(.*\S)?$/su);
  };
  fc.assert(fc.property(fc.string({ unit, maxLength: 60, size: 'max' }), check), { seed: 1 });
});
