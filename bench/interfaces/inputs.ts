/** What each task is given. No text is given twice, since a loaded model may remember one. */
import { join } from 'node:path';
import type { TaskName } from '../../src/tasks/descriptions.ts';
import { median } from '../shared/numbers.ts';
import { deploy } from './scripts.ts';

export type Input = ReturnType<typeof deploy.writeTexts>;

export const SIZES = ['1', '100', '10000', 'long'] as const;
export type Size = (typeof SIZES)[number];

/** Of a size that takes only a moment, whose figure is their median. */
export const ROUNDS = 3;
/** Notes in the long one. */
const JOINED = 10;
/** A question's base model is the slowest by far, so it gets one window of each note. */
const QA_CHARACTERS = 1200;

/** The shortest job there is, which ends the start-up. */
export const FIRST = deploy.writeTexts('first', ['Seen today with a cough.']);

/** An input for each round of each size. */
export async function inputsOf(task: TaskName, data: string): Promise<Record<Size, Input[]>> {
  const file = task === 'features' ? 'tcga-staging/test.csv' : 'mtsamples/unlabelled.csv';
  const whole = await deploy.readTexts(join(data, file));
  const texts = [
    ...new Set(task === 'qa' ? whole.map((text) => text.slice(0, QA_CHARACTERS)) : whole),
  ];
  const hundred = deploy.sample(texts, 100);
  const middle = median(texts.map(({ length }) => length));
  const usual = texts
    .filter((text) => !hundred.includes(text))
    .sort((a, b) => Math.abs(a.length - middle) - Math.abs(b.length - middle));
  const write = (size: Size, rounds: number, take: () => string[]): Input[] =>
    Array.from({ length: rounds }, (_, i) => deploy.writeTexts(`${task}-${size}-${i}`, take()));
  return {
    1: write('1', ROUNDS, () => usual.splice(0, 1)),
    100: write('100', 1, () => hundred),
    10000: write('10000', task === 'classify' ? 1 : 0, () =>
      deploy.sample([...new Set(deploy.sentencesOf(texts))], 10_000),
    ),
    long: write('long', 1, () => [usual.splice(0, JOINED).join('\n\n')]),
  };
}
