import { z } from 'zod';
import { count } from '../../count.ts';
import { scoreOf, spanScores } from '../concepts/description.ts';
import { isChecked } from '../concepts/spans.ts';
import type { Description } from '../description.ts';
import { annotationsOf } from './graph.ts';
import { relationOptions } from './options.ts';
import { describeEvents } from './prediction.ts';
import { PAIRS_FILE } from './pairs/marked.ts';
import { rowsOf } from './rows.ts';
import { SCHEMA_FILE, schemaFile } from './schema.ts';
import { scoresText } from './scores-text.ts';
import type { RelationTypes } from './types.ts';

export const HABITS_FILE = 'extractor.json';
export const PATTERN_FILE = 'pattern.json';

/** More are only counted. */
const GIST_EVENTS = 4;

const LIMITS = `The model knows only the types, links and values that its training notes had. It gives no
discontinuous spans, and links no two spans that are further apart than one window.`;

const CONTENTS = `Trained weights, the names of the types, links and values, the settings and the scores, but no
note. Any dictionary, and any list of the prefixes and suffixes at which words are cut, has only what
was marked in the notes of at least 3 patients (or in 3 distinct notes, where no patient was given).
What looks like a full name, a date or a record number is left out of the dictionary, but a name
written another way can be in it. A model of marked pairs lists words and short phrases by the same
rules, counting a named source document as a patient.`;

const graphScores = z.object({ concepts: spanScores.optional(), links: spanScores });
const place = z.int().min(0);
const span = z.object({
  ...{ start: place, end: place, label: z.string() },
  attributes: z.record(z.string(), z.union([z.string(), z.literal(true)])).optional(),
  trigger: z.literal(true).optional(),
});
const link = z.object({ from: place, to: place, label: z.string() });
const score = { score: z.number() };
const reading = z.object({
  id: z.string(),
  truth: z.object({ spans: z.array(span), relations: z.array(link) }),
  predicted: z.object({
    spans: z.array(span.extend(score)),
    relations: z.array(link.extend(score)),
  }),
});

export const relations: Description<RelationTypes> = {
  options: relationOptions,
  adjustable: ['threshold'],
  files: [SCHEMA_FILE, HABITS_FILE, PATTERN_FILE, PAIRS_FILE],
  labelColumn: false,
  pairLabel: true,
  isLabelled: isChecked,
  scores: z.object({
    kind: schemaFile.shape.kind,
    model: graphScores,
    baseline: graphScores.optional(),
    dictionary: z.enum(['whole', 'saved']).optional(),
  }),
  headline: {
    title: 'End-to-end F1',
    of: ({ model, baseline }) => ({
      model: scoreOf(model.links.strict, 'f1'),
      baseline: baseline && scoreOf(baseline.links.strict, 'f1'),
    }),
  },
  otherScores: ({ kind, model: { concepts } }) => ({
    ...(concepts && {
      [kind === 'events' ? 'Trigger F1' : 'Span F1']: scoreOf(concepts.strict, 'f1'),
    }),
  }),
  evaluation({ model, ...rest }) {
    const { n, microF1, macroF1, perLabel } = model.links;
    const conceptF1 = model.concepts?.microF1;
    return { n, microF1, macroF1, conceptF1, perLabel, ...model, ...rest };
  },
  scoresText: (scores, _summary, noun) => scoresText(scores, noun),
  card: ({ labels }) => ({
    facts: [['Links', labels.join(', ')]],
    limits: LIMITS,
    contents: CONTENTS,
  }),
  findings: z.object({ test: z.array(reading) }),
  noFindings: {},
  gist(prediction) {
    if (!prediction.columns) return count(prediction.relations.length, 'relation');
    const events = describeEvents(prediction).map(({ text }) => text);
    return events.length > 0 && events.length <= GIST_EVENTS
      ? events.join('; ')
      : count(events.length, 'event');
  },
  marks: annotationsOf,
  records: ({ id, spans, relations: links }) => [{ id, spans, relations: links }],
  rows: rowsOf,
};
