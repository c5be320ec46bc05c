/** The baseline: a dictionary for each type of span, and links to the nearest span of a type. */
import { z } from 'zod';
import type { Range } from '../../data/annotations/types.ts';
import type { Document } from '../../data/document.ts';
import { groupBy } from '../../group-by.ts';
import { jsonBytes } from '../../json.ts';
import { sum } from '../../numbers.ts';
import { countWhile } from '../../text/code-points.ts';
import { splitSentences } from '../../text/sentences.ts';
import { TERMS_FILE } from '../archive.ts';
import { forEachText, type Pause } from '../classify/baseline-terms.ts';
import { Dictionary, entrySchema } from '../concepts/dictionary.ts';
import { damagedError, readJsonFile } from '../manifest.ts';
import type { ModelFiles } from '../types.ts';
import { learnSingles } from './extract/roles.ts';
import type { Find, Finder } from './form.ts';
import { graphOf } from './graph.ts';
import type { Schema } from './schema.ts';
import type { Found, Mention } from './types.ts';

/** Each span at the `seeker` end takes the nearest of the other type in its sentence. */
const ruleSchema = z.object({
  ...{ label: z.string(), from: z.string(), to: z.string() },
  seeker: z.enum(['from', 'to']),
  /** The share of its links in training that were marked. */
  score: z.number(),
  /** In training, a span of `from` seldom had a second link with this label. */
  single: z.boolean().optional(),
});
type Rule = z.output<typeof ruleSchema>;

/** An entry's `label` indexes `kinds`, so that a phrase comes with its commonest values. */
const fileSchema = z.object({
  version: z.literal(1),
  kinds: z.array(
    z.object({
      label: z.string(),
      attributes: z.record(z.string(), z.union([z.string(), z.literal(true)])).optional(),
    }),
  ),
  dictionaries: z.array(z.array(entrySchema)),
  rules: z.array(ruleSchema),
});
type Kind = z.output<typeof fileSchema>['kinds'][number];

const LEAST_SCORE = 0.5;
/** An argument is often a word that no lexicon would take for a term, such as "no". */
const LITERAL = true;

export class Nearest implements Finder {
  private constructor(
    private readonly kinds: readonly Kind[],
    private readonly dictionaries: readonly Dictionary[],
    private readonly rules: readonly Rule[],
  ) {}

  /** As with a `Dictionary`, only `shared` may be saved. */
  static async fit(
    documents: readonly Document[],
    schema: Schema,
    pause: Pause,
  ): Promise<Record<'whole' | 'shared', Nearest>> {
    const notes = documents.map((document) => ({ document, ...graphOf(document) }));
    const places = new Map<string, number>();
    const kindOf = ({ label, attributes = {} }: Mention): string => {
      const known = Object.entries(attributes).filter(([own]) =>
        schema.attributes.some(({ type, name }) => type === label && name === own),
      );
      const values = known.length > 0 ? Object.fromEntries(known.sort()) : undefined;
      const key = JSON.stringify({ label, attributes: values });
      if (!places.has(key)) places.set(key, places.size);
      return String(places.get(key));
    };
    const fitted: Record<'whole' | 'shared', Dictionary>[] = [];
    for (const type of schema.types) {
      const marked = notes.map(({ document, spans }) => ({
        ...document,
        spans: spans
          .filter(({ label }) => label === type)
          .map((span) => ({ ...span, label: kindOf(span) })),
      }));
      fitted.push(await Dictionary.fit(marked, pause, LITERAL));
    }

    const singles = learnSingles(notes);
    const tried = schema.links.flatMap((link) => {
      const single = singles.some(({ type, label }) => type === link.from && label === link.label);
      return (['from', 'to'] as const).map((seeker) => ({ ...link, seeker, score: 0, single }));
    });
    const [made, right] = [0, 1].map(() => new Float64Array(tried.length));
    await forEachText(documents, pause, (document) => {
      const { spans, relations } = graphOf(document);
      const marked = new Set(relations.map(({ from, to, label }) => `${from} ${to} ${label}`));
      for (const { from, to, rule } of applyRules(document.text, spans, tried)) {
        made[rule]++;
        if (marked.has(`${from} ${to} ${tried[rule].label}`)) right[rule]++;
      }
    });
    const rules = tried
      .map((rule, i) => ({ ...rule, score: right[i] / made[i] }))
      .filter(({ score }) => score >= LEAST_SCORE);
    const kinds = [...places.keys()].map((key) => JSON.parse(key) as Kind);
    const [whole, shared] = (['whole', 'shared'] as const).map((part) => {
      const dictionaries = fitted.map((both) => both[part]);
      return new Nearest(kinds, dictionaries, rules);
    });
    return { whole, shared };
  }

  static restore(files: ModelFiles): Nearest {
    const saved = fileSchema.safeParse(readJsonFile(files, TERMS_FILE)).data;
    if (!saved?.dictionaries.flat().every(({ label }) => Object.hasOwn(saved.kinds, label))) {
      throw damagedError(TERMS_FILE);
    }
    const dictionaries = saved.dictionaries.map((entries) => new Dictionary(entries, LITERAL));
    return new Nearest(saved.kinds, dictionaries, saved.rules);
  }

  readonly find: Find = async (documents, job) => {
    const found: Found[] = [];
    for (const { text } of documents) {
      const spans = this.dictionaries
        .flatMap((dictionary) => dictionary.find(text))
        .map((span) => ({ ...span, ...this.kinds[Number(span.label)] }));
      const links = new Map<string, Found['relations'][number]>();
      for (const { from, to, rule } of applyRules(text, spans, this.rules)) {
        const { label, score } = this.rules[rule];
        const key = `${from} ${to}`;
        if (score > (links.get(key)?.score ?? 0)) links.set(key, { from, to, label, score });
      }
      found.push({ spans, relations: this.withoutRivals(spans, [...links.values()]) });
      await job.advance(text.length);
    }
    return found;
  };

  /** A role that takes one argument keeps the nearest. */
  private withoutRivals(spans: readonly Mention[], links: Found['relations']): Found['relations'] {
    return [...groupBy(links, ({ from, label }) => `${from} ${label}`).values()].flatMap(
      (rivals) => {
        const [{ from, label }] = rivals;
        const isRole = (rule: Rule): boolean =>
          rule.from === spans[from].label && rule.label === label;
        if (!this.rules.find(isRole)?.single) return rivals;
        const ends = rivals.map(({ to }) => to).sort((a, b) => spans[a].start - spans[b].start);
        const nearest = nearestAmong(spans, ends)(from);
        return rivals.filter(({ to }) => to === nearest);
      },
    );
  }

  signature(): Promise<number[]> {
    const all = [...this.dictionaries.flatMap(({ entries }) => entries), ...this.rules];
    return Promise.resolve([Math.log1p(sum(all, ({ score }) => score))]);
  }

  save(): ModelFiles {
    const { kinds, rules } = this;
    const dictionaries = this.dictionaries.map(({ entries }) => entries);
    return { [TERMS_FILE]: jsonBytes({ version: 1, kinds, dictionaries, rules }) };
  }
}

function* applyRules(
  text: string,
  spans: readonly Mention[],
  rules: readonly Rule[],
): Generator<Record<'from' | 'to' | 'rule', number>> {
  const ends = splitSentences(text).map(({ end }) => end);
  const inOrder = [...spans.keys()].reverse().sort((a, b) => spans[a].start - spans[b].start);
  const sentenceOf = (at: number): number =>
    countWhile(ends.length, (i) => ends[i] <= spans[at].start);
  for (const [sentence, own] of groupBy(inOrder, sentenceOf)) {
    if (sentence === ends.length) return;
    const byType = groupBy(own, (at) => spans[at].label);
    for (const [rule, { from, to, seeker }] of rules.entries()) {
      const seekers = byType.get(seeker === 'from' ? from : to);
      const others = byType.get(seeker === 'from' ? to : from);
      if (!seekers || !others) continue;
      const nearestTo = nearestAmong(spans, others);
      for (const at of seekers) {
        const near = nearestTo(at);
        if (near === undefined) continue;
        yield seeker === 'from' ? { from: at, to: near, rule } : { from: near, to: at, rule };
      }
    }
  }
}

/**
 * The function gives a span's nearest other, or the first of several. Both index `spans`.
 * @param others In order of their starts.
 */
export function nearestAmong(
  spans: readonly Range[],
  others: readonly number[],
): (own: number) => number | undefined {
  let furthest = -Infinity;
  const reaches = others.map((at) => (furthest = Math.max(furthest, spans[at].end)));
  return (own) => {
    const { start, end } = spans[own];
    let [best, least] = [undefined as number | undefined, Infinity];
    const gapTo = (at: number): number => Math.max(spans[at].start - end, start - spans[at].end);
    // Outwards on each side, for as long as a span further on could be as near.
    const middle = countWhile(others.length, (i) => spans[others[i]].start < start);
    for (let i = middle; i < others.length && spans[others[i]].start - end < least; i++) {
      const at = others[i];
      if (at !== own && gapTo(at) < least) [best, least] = [at, gapTo(at)];
    }
    for (let i = middle - 1; i >= 0 && start - reaches[i] <= least; i--) {
      const at = others[i];
      if (gapTo(at) <= least) [best, least] = [at, gapTo(at)];
    }
    return best;
  };
}
