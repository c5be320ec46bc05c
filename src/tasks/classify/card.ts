/** A classifier's part of the model card. */
import type { ClassScores } from '../../train/metrics.ts';
import { baselineTitle } from '../baseline-title.ts';
import type { Block, Card } from '../description.ts';
import { describeSets, lengthRows } from '../triage/wording.ts';
import type { Summary } from '../types.ts';
import { withInterval } from './scores-text.ts';
import type { ClassTypes, Comparison } from './types.ts';

const CONTENTS = `Trained weights, the label and column names, the settings and the scores, but no note. The baseline
lists words, word pairs and word pieces that occur in the notes of at least 3 patients (or in 3
distinct notes, where no patient column was given). What looks like a full name, a date or a record
number is left out, but a name written another way can be among them. To tell unfamiliar notes, a
model with a transformer keeps a few mean embeddings, each over at least 10 patients.`;

export function classCard({ labels, multiLabel, options, report }: Summary<ClassTypes>): Card {
  return {
    facts: [
      ['Labels', labels.join(', ')],
      ['Labels a note', multiLabel ? 'Any number' : 'Exactly one'],
    ],
    scores: report.scores && scoreBlocks(report.scores, baselineTitle({ options })),
    limits: `${multiLabel ? 'The model knows no label but those above.' : 'The model gives every note one of its labels, even a note to which none applies.'}
It flags notes that are unlike its training notes, but can miss some.`,
    contents: CONTENTS,
  };
}

function scoreBlocks(
  { model, baseline, unblended, byLength, sets }: Comparison,
  rival: string,
): Block[] {
  const titles = model.confusion
    ? { accuracy: 'Accuracy', macroF1: 'Macro-F1' }
    : { accuracy: 'Every label right', macroF1: 'Macro-F1', microF1: 'Micro-F1' };
  const keys = Object.keys(titles) as (keyof typeof titles)[];
  const row = (name: string, scores: ClassScores): string[] => [
    name,
    ...keys.map((key) => withInterval(scores[key], scores.intervals[key], 3)),
  ];
  return [
    `On ${model.n} held-out notes, with 95% intervals.`,
    [
      ['', ...Object.values(titles)],
      row('This model', model),
      ...(unblended ? [row('Its transformer alone', unblended)] : []),
      row(rival, baseline),
    ],
    ...(byLength ? [lengthRows(byLength, (...own) => withInterval(...own, 3))] : []),
    ...(sets ? [describeSets(sets)] : []),
  ];
}
