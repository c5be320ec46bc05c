/** Negation F1 on a corpus's own spans. */
import { join } from 'node:path';
import { addContext } from '../../src/context/context.ts';
import type { Span, SpanEvent } from '../../src/data/annotations/types.ts';
import { openDataFile } from '../../src/node/data-file.ts';
import type { Context, Reading } from '../harness/row.ts';
import { startSpacy } from './peer.ts';

interface Corpus {
  readonly folder: string;
  readonly labels: readonly string[];
  negates(event: SpanEvent, spans: readonly Span[]): boolean;
}

export const MACCROBAT: Corpus = {
  folder: 'maccrobat',
  labels: ['Sign_symptom', 'Disease_disorder'],
  negates: ({ attributes }) => attributes?.POLARITY === 'NEG',
};

export const SOCIAL_HISTORY: Corpus = {
  folder: 'sdoh-social-history',
  labels: ['Tobacco', 'Alcohol', 'Drug'],
  negates: (event, spans) =>
    event.arguments.some(({ span }) => spans[span].attributes?.Value === 'none'),
};

export async function negation(context: Context, corpus: Corpus, part: string): Promise<Reading> {
  const data = await openDataFile(join(context.data, corpus.folder, part));
  const notes: { text: string; spans: Span[] }[] = [];
  const truth: boolean[] = [];
  for await (const { text, spans = [], events = [] } of data.documents()) {
    const negated = events.filter((event) => corpus.negates(event, spans));
    const own = spans.filter(({ label }) => corpus.labels.includes(label));
    truth.push(...own.map((span) => negated.some(({ trigger }) => spans[trigger] === span)));
    notes.push({ text, spans: own });
  }
  const score = (answers: readonly boolean[]): Record<'precision' | 'recall' | 'f1', number> => {
    if (answers.length !== truth.length) throw new Error('Some spans got no answer.');
    const [given, wanted] = [answers, truth].map((all) => all.filter(Boolean).length);
    const right = 100 * answers.filter((answer, i) => answer && truth[i]).length;
    return { precision: right / given, recall: right / wanted, f1: (2 * right) / (given + wanted) };
  };
  const found = notes.flatMap(({ text, spans }) => addContext(text, spans));
  const ours = score(found.map(({ negated }) => negated));
  const peer = score((await (await startSpacy(context)).negated(notes)).flat());
  return {
    ours: ours.f1,
    peer: peer.f1,
    scores: { ours, peer },
    work: { notes: notes.length, spans: truth.length, negated: truth.filter(Boolean).length },
  };
}
