import { z } from 'zod';
import { FLAGS } from '../../context/flags.ts';
import { mentionRows } from '../../context/rows.ts';
import { count } from '../../count.ts';
import type { Span } from '../../data/annotations/types.ts';
import type { LabelScores } from '../../train/metrics.ts';
import type { SpanScores } from '../../train/span-scores.ts';
import { figure, INTERVALS_NOTE } from '../blocks.ts';
import { labelScoresSchema } from '../classify/scores-schema.ts';
import type { Block, Description, Score } from '../description.ts';
import type { Summary } from '../types.ts';
import { conceptOptions } from './options.ts';
import { isChecked } from './spans.ts';
import type { ConceptScores, ConceptTypes, FoundConcept } from './types.ts';

export const HINTS_FILE = 'hints.json';

const LIMITS = `The model marks whole words, gives no overlapping or discontinuous spans, and knows no label but those
above. Whether a span is negated, uncertain, historical or about someone else comes from rules for
English, which the scores do not cover.`;

const CONTENTS = `Trained weights, the label names, the settings, the scores and any terms of Bedside's starter lexicon
that it reads, but no note. The dictionary lists
the marked phrases that occur in the notes of at least 3 patients (or in 3 distinct notes, where no
patient was given). What looks like a full name, a date or a record number is left out, but a name
written another way can be among them.`;

export const DICTIONARY_NOTES = {
  whole: 'The dictionary looks for the phrases that were marked in the training notes.',
  saved:
    'The saved dictionary has only the marked phrases that 3 patients share, so it is easier to beat than a whole one.',
};

const outline = z.object({
  n: z.int().min(0),
  microF1: z.number(),
  macroF1: z.number(),
  strict: labelScoresSchema,
  overlap: labelScoresSchema,
  perLabel: z.record(z.string(), labelScoresSchema),
});
/** Checked but not rebuilt, because zod would drop a label called `__proto__`. */
export const spanScores = z.custom<SpanScores>((value) => outline.safeParse(value).success);

const span = z.object({ start: z.int().min(0), end: z.int().min(0), label: z.string() });
const reading = z.object({
  id: z.string(),
  truth: z.array(span),
  predicted: z.array(span.extend({ score: z.number() })),
});

export const concepts: Description<ConceptTypes> = {
  options: conceptOptions,
  adjustable: ['labelMap', 'labels', 'threshold', 'lexicon', 'linkThreshold', 'cues'],
  files: [HINTS_FILE],
  labelColumn: false,
  withoutData: true,
  runsAsItIs: /ForTokenClassification$/,
  isLabelled: isChecked,
  scores: z.object({
    model: spanScores,
    baseline: spanScores.optional(),
    dictionary: z.enum(['whole', 'saved']).optional(),
  }),
  headline: {
    title: 'Strict F1',
    of: ({ model, baseline }) => ({
      model: scoreOf(model.strict, 'f1'),
      baseline: baseline && scoreOf(baseline.strict, 'f1'),
    }),
  },
  evaluation: ({ model, ...parts }) => ({ ...model, ...parts }),
  scoresText,
  card: ({ labels }) => ({
    facts: [['Types of span', labels.join(', ')]],
    limits: LIMITS,
    contents: CONTENTS,
  }),
  findings: z.object({ test: z.array(reading) }),
  noFindings: {},
  gist: ({ spans }) => count(spans.length, 'concept'),
  marks: ({ spans }) => ({ spans: spans.map(markOf) }),
  rows: ({ id, spans }) => mentionRows(id, spans, ['linkScore']),
};

function markOf(found: FoundConcept): Span {
  const { start, end, label, code, term } = found;
  const flags = FLAGS.filter((flag) => found[flag]).map((flag) => [flag, true] as const);
  return { start, end, label, attributes: Object.fromEntries(flags), ...(code && { code, term }) };
}

export function scoreOf(scores: LabelScores, measure: keyof LabelScores['intervals']): Score {
  return { value: scores[measure], ...scores.intervals[measure] };
}

function scoresText(
  { model, baseline, dictionary }: ConceptScores,
  { options }: Summary<ConceptTypes>,
  noun: string,
): Block[] {
  const { correct, support, predicted } = model.strict;
  const isSaved = dictionary === 'saved';
  const rival = options.method === 'baseline' && isSaved ? undefined : baseline;
  const columns = rival ? [model, rival] : [model];
  const row = (title: string, of: (scores: SpanScores) => Score): string[] => [
    title,
    ...columns.map((scores) => figure(of(scores))),
  ];
  return [
    `In ${count(model.n, noun)}, it found ${correct} of ${count(support, 'span')} exactly, and ${model.overlap.correct - correct} more in part. It marked ${predicted} in all.`,
    [
      ['', 'This model', ...(rival ? [isSaved ? 'Saved dictionary' : 'Dictionary'] : [])],
      row('Strict F1', ({ strict }) => scoreOf(strict, 'f1')),
      row('Strict precision', ({ strict }) => scoreOf(strict, 'precision')),
      row('Strict recall', ({ strict }) => scoreOf(strict, 'recall')),
      row('Overlap F1', ({ overlap }) => scoreOf(overlap, 'f1')),
    ],
    labelTable(model, 'Label'),
    ...(rival ? [DICTIONARY_NOTES[dictionary ?? 'whole']] : []),
    INTERVALS_NOTE,
  ];
}

export function labelTable({ perLabel }: SpanScores, title: string): Block {
  return [
    [title, 'Found', 'Right when marked', 'Strict F1'],
    ...Object.entries(perLabel).map(([label, scores]) => [
      label,
      `${scores.correct} of ${scores.support}`,
      `${scores.correct} of ${scores.predicted}`,
      figure(scoreOf(scores, 'f1')),
    ]),
  ];
}
