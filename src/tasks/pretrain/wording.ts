/** A run's report in words, and its model card. Safe to import without TensorFlow.js. */
import { count } from '../../count.ts';
import { literal } from '../card.ts';
import type { PretrainReport } from './types.ts';

export const MEMORISING =
  'Weights can memorise the notes that trained them, names and numbers included, and a model can be made to give them back. Keep and share this model as you would the notes themselves.';

const ENDINGS: Record<PretrainReport['ending'], string> = {
  finished: '',
  stopped: ', until it was stopped',
  'out-of-time': ', until the time ran out',
};

const PRECISIONS = {
  training: 'It rounds to int8 about as well as its source, so it is as quick on a CPU.',
  reading: 'On a CPU it reads in int8 and trains in f32, unless a precision is chosen.',
  none: 'It has not been shown to round well to int8, so it runs in f32 unless a precision is chosen.',
};

export function describePretraining(report: PretrainReport): string[] {
  const { counts, steps, ending, heldOut, language, newHead, int8 } = report;
  const repeats =
    counts.repeats > 0
      ? ` ${count(counts.repeats, 'repeated note')} ${counts.repeats === 1 ? 'was' : 'were'} left out.`
      : '';
  const nats = (value: number): string => value.toFixed(2);
  return [
    `Took ${count(steps, 'step')} over ${count(counts.train, 'note')}${ENDINGS[ending]}.${repeats}`,
    heldOut
      ? `The ${language} loss on ${count(counts.heldOut, 'held-out note')} went from ${nats(heldOut.before)}${newHead ? ', once a new head had warmed up,' : ''} to ${nats(heldOut.after)} (95% interval of the fall: ${nats(heldOut.interval.low)} to ${nats(heldOut.interval.high)}).`
      : 'No notes were held out, so the loss was not measured.',
    PRECISIONS[int8 ?? 'none'],
  ];
}

export function pretrainCard(report: PretrainReport): string {
  const { base, options, language, warnings } = report;
  const loader = language === 'masked' ? 'AutoModelForMaskedLM' : 'AutoModelForCausalLM';
  return `# A base model adapted by Bedside

This is ${literal(base.name)} (SHA-256 ${base.hash}), trained further on local notes with the
${options.objective} objective and the ${options.method} method. That model’s licence covers these weights.

**${MEMORISING}**

${[...describePretraining(report), ...warnings].map(literal).join('\n\n')}

## Use

Give this folder to Bedside as \`--model\`, or add it on the app's Models screen. In Python:

\`\`\`python
from transformers import ${loader}, AutoTokenizer

tokenizer = AutoTokenizer.from_pretrained(folder)
model = ${loader}.from_pretrained(folder)
\`\`\`

## Limits

For research on notes like those that it was trained on. It is not a medical device. A lower loss does not
promise a better model for your task: train on both this and its source, and compare them on notes that
neither has read.

## Options

${literal(JSON.stringify({ ...options, model: undefined, minutes: undefined, epochs: undefined, steps: report.steps }))}
`;
}
