import { expect, test } from 'vitest';
import { pair } from './paired.ts';
import { answersOf, rightOf } from './testing/answers.ts';

test('compares only the notes that both runs were scored on', () => {
  expect(pair(answersOf(rightOf(18, 30)), answersOf(rightOf(12, 20)).slice(2))).toMatchObject({
    shared: 18,
    shares: [{ right: 16 }, { right: 10 }],
    alone: [6, 0],
    p: 2 / 2 ** 6,
  });
});

test("one patient's notes count once", () => {
  const patientOf = (i: number) => Math.floor(i / 6);
  expect(pair(answersOf(rightOf(18, 24), patientOf), answersOf(rightOf(12, 24), patientOf)).p).toBe(
    1,
  );
});

test('runs may share no note', () => {
  const answers = answersOf(rightOf(5, 10));
  expect(pair(answers.slice(0, 5), answers.slice(5))).toMatchObject({ shared: 0, p: 1 });
});
