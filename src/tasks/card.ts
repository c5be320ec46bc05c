/** The model card: README.md in a saved model. */
import type { ClassScores, Interval } from '../train/metrics.ts';
import { baselineTitle } from './baseline-title.ts';
import { describeSets, lengthRows, TRIAGE_LIMITS } from './triage/wording.ts';
import type { Comparison, ModelSummary } from './types.ts';

export function modelCard({
  task,
  labels,
  multiLabel,
  options,
  bases,
  report,
}: ModelSummary): string {
  const { train, validation, test } = report.counts;
  return `# A Bedside ${task} model

| | |
| --- | --- |
| Labels | ${labels.map(literal).join(', ')} |
| Labels a note | ${multiLabel ? 'Any number' : 'Exactly one'} |
| Method | ${String(options.method)}${report.ending === 'stopped' ? ', stopped by the user before its end' : ''} |
| Base model | ${bases.map(({ name, hash }) => `${literal(name)} (SHA-256 ${hash})`).join(', ') || 'None'} |
| Notes | ${train} for training, ${validation} for validation, ${test} for the test |

## Scores

${report.scores ? scoresSection(report.scores, options) : 'No notes were held out, so this model has no scores.'}
${report.warnings.map((warning) => `\n- ${literal(warning)}`).join('')}

## Intended use

Research on notes like those that it was trained on. Bedside is not a medical device, and a person
should check any answer that bears on care.

## Limits

${multiLabel ? 'The model knows no label but those above.' : 'The model gives every note one of its labels, even a note to which none applies.'}
It flags notes that are unlike its training notes, but can miss some. Its scores may not hold for
another hospital, period or kind of note: measure them there with \`bedside evaluate\`.${task === 'triage' ? `\n${TRIAGE_LIMITS}` : ''}

## What these files hold

Trained weights, the label and column names, the settings and the scores, but no note. The baseline
lists words, word pairs and word pieces that occur in the notes of at least 3 patients (or in 3
distinct notes, where no patient column was given). What looks like a full name, a date or a record
number is left out, but a name written another way can be among them. To tell unfamiliar notes, a
model with a transformer keeps a few mean embeddings, each over at least 10 patients.
`;
}

export function scoresSection(
  { model, baseline, unblended, byLength, sets }: Comparison,
  options: ModelSummary['options'],
): string {
  const titles = model.confusion
    ? { accuracy: 'Accuracy', macroF1: 'Macro-F1' }
    : { accuracy: 'Every label right', macroF1: 'Macro-F1', microF1: 'Micro-F1' };
  const keys = Object.keys(titles) as (keyof typeof titles)[];
  const row = (name: string, scores: ClassScores): string => {
    const figures = keys.map((key) => figure(scores[key], scores.intervals[key]));
    return `| ${name} | ${figures.join(' | ')} |`;
  };
  return [
    `On ${model.n} held-out notes, with 95% intervals.\n`,
    `| | ${Object.values(titles).join(' | ')} |`,
    `|${' --- |'.repeat(keys.length + 1)}`,
    row('This model', model),
    ...(unblended ? [row('Its transformer alone', unblended)] : []),
    row(baselineTitle({ options }), baseline),
    ...(byLength ? ['', markdownTable(lengthRows(byLength, figure))] : []),
    ...(sets ? ['', describeSets(sets)] : []),
  ].join('\n');
}

function markdownTable([titles, ...rows]: string[][]): string {
  const lines = [titles, titles.map(() => '---'), ...rows];
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function figure(value: number | undefined, interval: Interval | undefined): string {
  if (value === undefined || !interval) return 'none';
  return `${value.toFixed(3)} (${interval.low.toFixed(3)} to ${interval.high.toFixed(3)})`;
}

/** Users' text, escaped so that Markdown shows it as it is. */
export function literal(text: string): string {
  return text.replace(/[\\`*_[\]<>|&~#!]/g, '\\$&').replace(/\s+/g, ' ');
}
