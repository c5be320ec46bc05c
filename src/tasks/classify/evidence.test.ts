import fc from 'fast-check';
import { expect, test } from 'vitest';
import { METHODS, useTrainer } from '../testing/engine.ts';
import { mixedNotes, topicNotes, TOPICS } from '../testing/notes.ts';
import type { Evidence } from './types.ts';
import { phrasesOf } from './evidence.ts';
import { findWords } from './words.ts';

const train = useTrainer();
const quote = (text: string, { start, end }: Evidence) => [...text].slice(start, end).join('');
const explain = async (model, text: string) =>
  (await model.predict([{ id: '1', text }], undefined, { evidence: true }))[0];

test.each(METHODS)('%s points at the cue, in a later window and past emoji', async (method) => {
  const { model } = await train(topicNotes(90), { method, window: 16, blend: 'never' });
  const text = `👩‍⚕️ the patient\r\nafter review of the clinic, ${'please review with the patient and '.repeat(3)}🙂 KNEE  fracture; hip. Joint fall, for weeks`;
  const { label, evidence, scores } = await explain(model, text);
  expect(label).toBe('joints');
  const strongest = evidence.find(({ weight }) => weight === 1);
  expect(TOPICS.joints).toEqual(
    expect.arrayContaining(quote(text, strongest).toLowerCase().split(' ')),
  );
  const [plain] = await model.predict([{ id: '1', text }]);
  expect([plain.scores, plain.evidence]).toEqual([scores, undefined]);
  expect((await explain(model, '')).evidence).toEqual([]);
});

test('each label that applies has its own words', async () => {
  const { model } = await train(mixedNotes(150), { method: 'head' });
  const text = 'the chest, heart, blood, breath, after a review of, skin, rash, itch, mole';
  const { labels, evidence } = await explain(model, text);
  expect(labels).toEqual(['heart', 'skin']);
  expect([...new Set(evidence.map(({ label }) => label))]).toEqual(labels);
  for (const own of evidence) expect(TOPICS[own.label]).toContain(quote(text, own));
  expect(await explain(model, 'please review the patient after weeks')).toMatchObject({
    labels: [],
    evidence: [],
  });
});

test('phrases are whole words of the original text, in order, and the strongest weighs 1', () => {
  const piece = fc.constantFrom(
    'pain',
    'e\u0301',
    'İ',
    'ﬁ',
    '𝐀',
    '痛',
    '+',
    '🙂',
    ' ',
    ' ',
    '\r\n',
    '-',
    '.',
  );
  const texts = fc.array(piece).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(texts, fc.infiniteStream(fc.integer({ min: -5, max: 9 })), (text, weights) => {
      const words = findWords(text);
      for (const word of words)
        expect(quote(text, word).normalize('NFKC').toLowerCase()).toBe(word.plain);
      const byWord = Float32Array.from(words, () => weights.next().value);
      const phrases = phrasesOf(words, [{ label: 'a', byWord }]);
      expect(Math.max(0, ...phrases.map(({ weight }) => weight))).toBe(
        Number(byWord.some((x) => x > 0)),
      );
      phrases.forEach(({ start, end }, i) => {
        expect(start).toBeGreaterThanOrEqual(phrases[i - 1]?.end ?? 0);
        expect(
          words.some((word) => word.start === start) && words.some((word) => word.end === end),
        ).toBe(true);
      });
    }),
    { seed: 0 },
  );
});
