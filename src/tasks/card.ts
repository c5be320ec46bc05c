/** The model card: README.md in a saved model. */
import type { ClassScores, Interval } from '../train/metrics.ts';
import type { Comparison, ModelSummary } from './types.ts';

export function modelCard({ task, labels, options, bases, report }: ModelSummary): string {
  const { train, validation, test } = report.counts;
  return `# A Bedside ${task} model

| | |
| --- | --- |
| Labels | ${labels.map(literal).join(', ')} |
| Method | ${String(options.method)}${report.ending === 'stopped' ? ', stopped by the user before its end' : ''} |
| Base model | ${bases.map(({ name, hash }) => `${literal(name)} (SHA-256 ${hash})`).join(', ') || 'None'} |
| Notes | ${train} for training, ${validation} for validation, ${test} for the test |

## Scores

${report.scores ? scoresSection(report.scores) : 'No notes were held out, so this model has no scores.'}
${report.warnings.map((warning) => `\n- ${literal(warning)}`).join('')}

## Intended use

Research on notes like those that it was trained on. Bedside is not a medical device, and a person
should check any answer that bears on care.

## Limits

The model gives every note one of its labels, even a note to which none applies. Its scores may not
hold for another hospital, period or kind of note: measure them there with \`bedside evaluate\`.

## What these files hold

Trained weights, the label and column names, the settings and the scores, but no note. The baseline
lists words, word pairs and word pieces that occur in the notes of at least 3 patients (or in 3
distinct notes, where no patient column was given). What looks like a full name, a date or a record
number is left out, but a name written another way can be among them.
`;
}

function scoresSection({ model, baseline, unblended }: Comparison): string {
  const row = (name: string, scores: ClassScores): string => {
    const figures = (['accuracy', 'macroF1'] as const).map((key) =>
      figure(scores[key], scores.intervals[key]),
    );
    return `| ${name} | ${figures.join(' | ')} |`;
  };
  return [
    `On ${model.n} held-out notes, with 95% intervals.\n`,
    '| | Accuracy | Macro-F1 |',
    '| --- | --- | --- |',
    row('This model', model),
    ...(unblended ? [row('Its transformer alone', unblended)] : []),
    row('Word-count baseline', baseline),
  ].join('\n');
}

function figure(value: number, { low, high }: Interval): string {
  return `${value.toFixed(3)} (${low.toFixed(3)} to ${high.toFixed(3)})`;
}

/** Users' text, escaped so that Markdown shows it as it is. */
function literal(text: string): string {
  return text.replace(/[\\`*_[\]<>|&~#!]/g, '\\$&').replace(/\s+/g, ' ');
}
