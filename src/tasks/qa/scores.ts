/** Mean exact match and F1, with intervals that resample whole patients, or else whole notes. */
import { CodePoints } from '../../data/annotations/offsets.ts';
import type { Document } from '../../data/document.ts';
import { dealBundles, intervalOf, resample, sumTallies } from '../../train/metrics-intervals.ts';
import type { Interval } from '../../train/metrics.ts';
import { matchOf, type Match } from './match.ts';
import type { Marked } from './questions.ts';
import type { Answer, AnswerScores, Figures } from './types.ts';

export interface Graded extends Marked, Match {
  readonly answer: Answer | null;
}

export function grade(marked: readonly Marked[], given: readonly (Answer | null)[]): Graded[] {
  let note: { text: string; points: CodePoints } | undefined;
  return marked.map((each, i) => {
    const { text, answers } = each;
    if (note?.text !== text) note = { text, points: new CodePoints(text) };
    const { points } = note;
    const right = answers.map(({ start, end }) => points.slice(start, end));
    return { ...each, answer: given[i], ...matchOf(given[i]?.text ?? '', right) };
  });
}

export function scoreAnswers(graded: readonly Graded[]): AnswerScores {
  const answerable = graded.filter(({ answers }) => answers.length > 0);
  const unanswerable = graded.filter(({ answers }) => answers.length === 0);
  const labels = [...new Set(graded.flatMap(({ label }) => label ?? []))];
  const ofType = (type: string): Figures => figuresOf(graded.filter(({ label }) => label === type));
  return {
    ...figuresOf(graded),
    documents: new Set(graded.map(({ document }) => document)).size,
    ...(answerable.length > 0 &&
      unanswerable.length > 0 && {
        answerable: figuresOf(answerable),
        unanswerable: figuresOf(unanswerable),
      }),
    ...(labels.length > 0 && {
      perLabel: Object.fromEntries(labels.map((type) => [type, ofType(type)])),
    }),
  };
}

/** A tally holds a count of questions, and the sums of their exact matches and F1s. */
function figuresOf(graded: readonly Graded[]): Figures {
  // The flat form of SQuAD repeats a note for each of its questions.
  const ownerOf = ({ patient, text }: Document): string => patient ?? text;
  const owners = [...new Set(graded.map(({ document }) => ownerOf(document)))];
  const dealt = dealBundles(owners.length);
  const tallies: Float64Array[] = [];
  const tallyOf = new Map(
    owners.map((owner, i) => [owner, (tallies[dealt[i]] ??= new Float64Array(3))]),
  );
  for (const { document, exactMatch, f1 } of graded) {
    const tally = tallyOf.get(ownerOf(document));
    tally?.set([tally[0] + 1, tally[1] + exactMatch, tally[2] + f1]);
  }
  const means = ([n, exact, f1]: Float64Array): Match => ({ exactMatch: exact / n, f1: f1 / n });
  const [found, resampled] = [means(sumTallies(tallies)), resample(tallies, means)];
  const interval = (name: keyof Match): Interval =>
    intervalOf(
      found[name],
      resampled.map((each) => each[name]),
      owners.length,
    );
  return {
    n: graded.length,
    ...found,
    intervals: { exactMatch: interval('exactMatch'), f1: interval('f1') },
  };
}
