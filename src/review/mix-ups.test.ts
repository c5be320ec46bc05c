import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toAnswers } from './answers.ts';
import { chooseAxis, countAnswers, listMixUps } from './mix-ups.ts';
import { notesOf, readingsOf } from './testing/answers.ts';

test("counts go by today's labels", () => {
  const notes = notesOf([{ label: 'b' }, {}, { label: 'new' }]);
  const model = { labels: ['a', 'b'], multiLabel: false };
  const answers = toAnswers(readingsOf(notes.map(() => [0.2, 0.8])), notes, model);
  expect(countAnswers(answers, model).confusion).toEqual({
    labels: ['a', 'b', 'new'],
    counts: [
      [0, 0, 0],
      [0, 1, 0],
      [0, 1, 0],
    ],
  });
});

test('an axis covers every label once, within its limit, and shows the commonest mix-up', () => {
  const matrices = fc.integer({ min: 2, max: 12 }).chain((n) => {
    const exactly = { minLength: n, maxLength: n };
    return fc.array(fc.array(fc.nat(2), exactly), exactly);
  });
  fc.assert(
    fc.property(matrices, fc.option(fc.nat(1), { nil: undefined }), (counts, focus) => {
      const confusion = { labels: counts.map((_, i) => String(i)), counts };
      const axis = chooseAxis(confusion, 5, focus);
      expect(axis.length).toBeLessThanOrEqual(5);
      expect(axis.flat().sort((a, b) => a - b)).toEqual(counts.map((_, i) => i));
      const top = listMixUps(confusion).find(({ truth, given }) =>
        [undefined, truth, given].includes(focus),
      );
      if (top) expect(axis).toEqual(expect.arrayContaining([[top.truth], [top.given]]));
    }),
    { seed: 1 },
  );
});
