/** The model card: README.md in a saved model. */
import type { Block } from './description.ts';
import { descriptionOf } from './descriptions.ts';
import type { ModelSummary } from './types.ts';

export function modelCard(summary: ModelSummary): string {
  const { task, options, bases, report } = summary;
  const { train, validation, test } = report.counts;
  const { facts, limits, contents } = descriptionOf(task).card(summary);
  const stopped = report.ending === 'stopped' ? ', stopped by the user before its end' : '';
  const overview = [
    ['', ''],
    ...facts,
    ['Method', `${String(options.method)}${stopped}`],
    [
      bases.length > 1 ? 'Base models' : 'Base model',
      bases.map(({ name, hash }) => `${name} (SHA-256 ${hash})`).join(', ') || 'None',
    ],
    ['Notes', `${train} for training, ${validation} for validation, ${test} for the test`],
  ];
  return `# A Bedside ${task} model

${markdown(overview)}

## Scores

${scoresSection(summary) ?? 'No notes were held out, so this model has no scores.'}
${report.warnings.map((warning) => `\n- ${literal(warning)}`).join('')}

## Intended use

Research on notes like those that it was trained on. Bedside is not a medical device, and a person
should check any answer that bears on care.

## Limits

${limits}

Its scores may not hold for another hospital, period or kind of note: measure them there with
\`bedside evaluate\`.

## What these files hold

${contents}
`;
}

/** Undefined for a model that has no scores. */
export function scoresSection(summary: ModelSummary): string | undefined {
  const { scores } = summary.report;
  if (!scores) return undefined;
  const description = descriptionOf(summary.task);
  const blocks =
    description.card(summary).scores ?? description.scoresText(scores, summary, 'held-out note');
  return blocks.map(markdown).join('\n\n');
}

function markdown(block: Block): string {
  if (typeof block === 'string') return literal(block);
  const [titles, ...rows] = block.map((cells) => cells.map(literal));
  const lines = [titles, titles.map(() => '---'), ...rows];
  return lines
    .map((cells) => `|${cells.map((cell) => cell && ` ${cell}`).join(' |')} |`)
    .join('\n');
}

/** Users' text, escaped so that Markdown shows it as it is. */
export function literal(text: string): string {
  return text.replace(/[\\`*_[\]<>|&~#!$]/g, '\\$&').replace(/[\s\p{Cc}]+/gu, ' ');
}
