import { expect, test } from 'vitest';
import { Lexicon } from '../lexicon/lexicon.ts';
import { toUnitLength } from '../model/embeddings.ts';
import { PhraseBank, type PhraseDecision } from './bank.ts';
import { PhraseReview } from './review.ts';
import { surveyPhrases } from './survey.ts';
import { thresholdCurve } from './threshold.ts';
import { majorityOf, overlapsOf } from './votes.ts';

const lexicon = new Lexicon([
  { code: '1', name: 'fever', label: 'problem', terms: ['fever', 'chest pain'] },
  { code: '2', name: 'aspirin', label: 'treatment', terms: ['aspirin'] },
]);
const find = (text: string) => lexicon.match(text);

/** An axis for each kind of phrase, and a little that is the phrase's own. */
const KINDS = [/fever|pain|failure|itis/i, /aspirin|olol/i, /ward|room|desk/i];
const embed = async (texts: string[]) =>
  texts.map((text) =>
    toUnitLength(
      Float32Array.from([...KINDS.map((kind) => Number(kind.test(text))), text.length / 100]),
    ),
  );
const reviewOf = async (notes: string[]) =>
  new PhraseReview(await surveyPhrases(notes, find), embed);
const textsOf = async (notes: string[]) =>
  (await surveyPhrases(notes, find)).candidates.map(({ text }) => text);

test('phrases stop at function words, marks, quantities and the edges of matches', async () => {
  const texts = await textsOf([
    'Shortness of breath and left chest pain; 40 mg of 5-FU.\n\nVitamin A',
  ]);
  expect(texts.sort()).toEqual(
    [
      '5-FU',
      'FU',
      'Shortness',
      'Shortness of breath',
      'Vitamin',
      'Vitamin A',
      'breath',
      'chest pain',
      'left',
      'left chest pain',
    ].sort(),
  );
});

test('a whole phrase comes before its parts, and an abbreviation is read as its long form', async () => {
  const notes = Array(6).fill(
    '😀 She has renal failure (RF). The renal failure is worse, and RF is rare.',
  );
  const { proposals } = await (await reviewOf([...notes, 'A fever.'])).round([]);
  const texts = proposals.map(({ text }) => text);
  expect(texts.filter((text) => /renal|failure/.test(text))[0]).toBe('renal failure');
  expect(texts).toEqual(expect.arrayContaining(['renal', 'failure']));
  const short = proposals[texts.indexOf('RF')];
  expect(short).toMatchObject({
    meaning: 'renal failure',
    count: 12,
    label: 'problem',
    nearest: { text: 'fever' },
  });
  expect(short.excerpts.map(({ text }) => text)).toEqual(Array(5).fill('RF'));
});

test('a count is what confirming would mark, and taking a decision back restores the queue', async () => {
  const notes = [
    'Has renal failure.',
    'Acute renal failure, then failure to eat.',
    'Renal failures',
  ];
  const review = await reviewOf(notes);
  const first = await review.round([]);
  const decisions: PhraseDecision[] = [{ text: 'renal failure', label: 'problem' }];
  const { proposals } = await review.round(decisions);
  expect(proposals.map(({ key }) => key)).not.toContain('renal');
  expect(proposals.length).toBeGreaterThan(2);
  for (const { text, count } of proposals.filter(({ text }) => text !== 'Acute renal')) {
    const bank = new PhraseBank([...decisions, { text, label: 'new' }]);
    const marks = notes.flatMap((note) => bank.mark(note, find));
    expect(marks.filter(({ label }) => label === 'new').length, text).toBe(count);
  }
  expect(await review.round([])).toEqual(first);
});

test('decisions move the phrases that are like them, and join or leave the bank', async () => {
  const review = await reviewOf(['atenolol, timolol, ward, room, desk, aspirin, fever']);
  const look = async (text: string, decisions: PhraseDecision[]) =>
    (await review.round(decisions)).proposals.find((each) => each.text === text)!;
  const decisions = [
    { text: 'atenolol', label: 'blocker' },
    { text: 'ward', label: null },
    { text: 'room', label: null },
  ];
  expect((await look('desk', decisions)).chance).toBeLessThan((await look('desk', [])).chance);
  expect((await look('timolol', decisions)).chance).toBeGreaterThan(
    (await look('timolol', [])).chance,
  );
  expect((await look('timolol', [])).label).toBe('treatment');
  expect((await look('timolol', [...decisions, { text: 'aspirin', label: null }])).label).toBe(
    'blocker',
  );
  expect((await look('timolol', [])).label).toBe('treatment');
  expect(await look('fever', [])).toMatchObject({ matched: 'problem' });
});

test('a large project is read as a sample, and an empty one gives no phrases', async () => {
  let read = 0;
  const notes = ['long note '.repeat(50_000), ...Array(100_000).fill('Has renal failure.')];
  const counting = (text: string) => ((read += text.length), []);
  const { share, candidates } = await surveyPhrases(notes, counting, {
    characters: 5000,
    proposals: 2,
  });
  expect(read).toBeLessThan(5100);
  expect(share).toBeCloseTo(read / 2.3e6);
  expect(candidates).toHaveLength(2);
  expect((await (await reviewOf(['', '...'])).round([])).proposals).toEqual([]);
});

test('the threshold is that of the best F1, and ties are one point', () => {
  const trial = (label: string | null, similarity: number) => ({
    label,
    nearest: { text: '', label: 'a', similarity },
  });
  const trials = [
    ...[0.9, 0.8, 0.8, 0.6].map((similarity) => trial('a', similarity)),
    trial('b', 0.7),
    ...[0.8, 0.5, 0.4, 0.3, 0.2].map((similarity) => trial(null, similarity)),
  ];
  const { points, best } = thresholdCurve(trials);
  expect(
    points.slice(0, 4).map(({ threshold, precision, recall }) => [threshold, precision, recall]),
  ).toEqual([
    [0.9, 1, 1 / 5],
    [0.8, 3 / 4, 3 / 5],
    [0.7, 3 / 5, 3 / 5],
    [0.6, 4 / 6, 4 / 5],
  ]);
  expect(best).toBe(0.6);
  expect(thresholdCurve(trials.slice(0, -1)).best).toBeUndefined();
});

test('a label needs more than half of the encoders, and overlaps are exclusive', () => {
  const _ = undefined;
  const ballots = [
    ['a', 'a', _],
    ['a', 'b', _],
    [_, _, 'a'],
    [_, _, _],
  ];
  expect(ballots.map(majorityOf)).toEqual(['a', _, _, _]);
  expect(overlapsOf(ballots)).toEqual([
    { voters: [0, 1], phrases: 2, agreed: 1 },
    { voters: [2], phrases: 1, agreed: 1 },
  ]);
});

test('each encoder votes by its own threshold', async () => {
  const review = await reviewOf(['timolol, aspirin']);
  const round = await review.round([], { models: ['a', 'b'], thresholds: { b: 2 } });
  const proposal = round.proposals.find(({ text }) => text === 'timolol');
  expect(proposal).toMatchObject({ votes: ['treatment', undefined], label: undefined });
  expect(round.overlaps).toEqual([{ voters: [0], phrases: 1, agreed: 1 }]);
});
