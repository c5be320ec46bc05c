/** Scores the sides that have answered every question, and compares them with the targets. */
import { figure } from '../../src/tasks/blocks.ts';
import { overlapReader } from '../../src/tasks/qa/baseline.ts';
import { scoreOf } from '../../src/tasks/qa/description.ts';
import { grade, scoreAnswers, type Graded } from '../../src/tasks/qa/scores.ts';
import { keptAnswers } from './answers.ts';
import type { Study } from './sides.ts';

const COMPARISONS = [
  { ours: 'as-is', other: 'reference', passes: (gain: number) => Math.abs(gain) <= 0.01 },
  { ours: 'lora', other: 'as-is', passes: (gain: number) => gain > 0 },
];

export async function report({ out, questions }: Study): Promise<void> {
  const graded = new Map<string, Graded[]>();
  const score = (side: string, own: Graded[], seconds?: number): void => {
    const scores = scoreAnswers(own);
    const [exactMatch, f1] = (['exactMatch', 'f1'] as const).map((name) =>
      figure(scoreOf(scores, name)),
    );
    print({ side, n: scores.n, articles: scores.documents, exactMatch, f1, seconds });
    graded.set(side, own);
  };

  const byOverlap = questions.map(({ question, text }) => overlapReader(text)(question));
  score('baseline', grade(questions, byOverlap));
  for (const side of ['reference', 'as-is', 'lora']) {
    const kept = await keptAnswers(out, side);
    const own = questions.flatMap(({ id }) => kept.get(id) ?? []);
    if (own.length < questions.length) {
      print({ side, unfinished: `${own.length} of ${questions.length}` });
      continue;
    }
    const answers = own.map(({ answer }) => answer);
    score(
      side,
      grade(questions, answers),
      Math.round(own.reduce((sum, { seconds }) => sum + seconds, 0)),
    );
  }

  for (const { ours, other, passes } of COMPARISONS) {
    const [first, second] = [graded.get(ours), graded.get(other)];
    if (!first || !second) continue;
    const gains = first.map(({ f1 }, i) => f1 - second[i].f1);
    const gain = gains.reduce((sum, each) => sum + each, 0) / gains.length;
    print({
      compared: `${ours} less ${other}`,
      f1: Number(gain.toFixed(4)),
      sameAnswer: first.filter(({ answer }, i) => answer?.text === second[i].answer?.text).length,
      better: gains.filter((each) => each > 0).length,
      worse: gains.filter((each) => each < 0).length,
      passes: passes(gain),
    });
    if (!passes(gain)) process.exitCode = 1;
  }
}

function print(result: object): void {
  console.log(JSON.stringify(result));
}
