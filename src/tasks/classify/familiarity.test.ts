import { expect, test } from 'vitest';
import { Random } from '../../random.ts';
import { METHODS, useTrainer } from '../testing/engine.ts';
import { topicNotes } from '../testing/notes.ts';
import { fitFamiliarity, isUnfamiliar } from './familiarity.ts';

const train = useTrainer();
const wording = { words: 20, known: 0.5 };

test.each(METHODS)(
  '%s flags what is unlike its notes, and few that are like them',
  async (method) => {
    const { model } = await train(topicNotes(60), { method });
    const odd = [
      '',
      'knee',
      'qzx vvkj wpq zzrt xkcd jjq wvw qqp zxz',
      'Пациент жалуется на боль в груди уже две недели подряд',
    ];
    for (const answer of await model.predict(odd.map((text) => ({ id: text, text })))) {
      expect(answer).toMatchObject({ unfamiliar: true, review: true });
    }
    // A floor from 60 notes varies with them, so the rate is a mean over several sets.
    let flagged = 0;
    for (let seed = 0; seed < 5; seed++) {
      const own = await train(topicNotes(60, seed), { method, holdout: 0 });
      const ordinary = await own.model.predict(topicNotes(200, 10 + seed));
      flagged += ordinary.filter(({ unfamiliar }) => unfamiliar).length / 1000;
    }
    expect(flagged).toBeLessThanOrEqual(0.05);
  },
);

/** Each note lies along an axis of its own, so a centre shows what went into it. */
function centres(sizes: number[], owner = (i: number) => String(i)) {
  const targets = sizes.flatMap((size, label) => Array(size).fill(label));
  const notes = targets.map((target, i) => ({
    embedding: Float32Array.from(targets, (_, axis) => Number(axis === i)),
    strength: 0,
    target,
    owner: owner(i),
    fold: i % 5,
  }));
  return fitFamiliarity([wording], notes).centres.map((centre) => [...centre]);
}

test('a centre is of ten patients or more, and no note is in two', () => {
  const found = centres([1, 2, 12, 30, 4, 11]);
  expect(found.map((centre) => centre.filter(Boolean).length)).toEqual([18, 12, 30]);
  expect(centres([4, 5])).toEqual([]);
  expect(centres([20, 20], (i) => String(i % 9))).toEqual([]);
});

test('a patient with many notes does not make up a centre', () => {
  const [centre] = centres([60], (i) => String(Math.max(i, 50)));
  expect(centre.slice(0, 51).reduce((a, b) => a + b)).toBeCloseTo(centre[59], 5);
});

test.each([30, 3000])('with %i notes, about 1 in 20 ordinary ones or fewer is flagged', (count) => {
  const [random, strengths] = [new Random(0), new Random(1)];
  const noise = () => random.uniform() + random.uniform() + random.uniform() - 1.5;
  const draw = (i: number) => {
    const vector = Float32Array.from(
      { length: 16 },
      (_, axis) => 0.5 * noise() + Number(axis === i % 3),
    );
    const length = Math.hypot(...vector);
    return {
      embedding: vector.map((x) => x / length),
      strength: 1.5 + strengths.uniform(),
      target: i % 3,
      owner: String(i),
      fold: i % 5,
      words: 50 + 20 * noise(),
      known: 0.6 + 0.2 * noise(),
    };
  };
  let flagged = 0;
  for (let trial = 0; trial < 10; trial++) {
    const notes = Array.from({ length: count }, (_, i) => draw(i));
    const familiarity = fitFamiliarity(notes, notes);
    const others = Array.from({ length: 300 }, (_, i) => draw(i));
    flagged += others.filter((own) => isUnfamiliar(familiarity, own, own)).length / 3000;
    expect(
      isUnfamiliar(familiarity, draw(0), {
        strength: 2,
        embedding: new Float32Array(16).fill(1, 15),
      }),
    ).toBe(true);
    expect(isUnfamiliar(familiarity, notes[0], { ...notes[0], strength: -4 })).toBe(true);
  }
  expect(flagged).toBeGreaterThan(0.005);
  expect(flagged).toBeLessThan(0.055);
});
