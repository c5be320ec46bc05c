/** The baseline: the phrases that were marked in training, found again wherever they occur. */
import { z } from 'zod';
import { CodePoints } from '../../data/annotations/offsets.ts';
import type { Document } from '../../data/document.ts';
import { collapseSpaces } from '../../data/words.ts';
import { tally } from '../../group-by.ts';
import { jsonBytes } from '../../json.ts';
import { foldPhrase } from '../../lexicon/fold.ts';
import { Lexicon } from '../../lexicon/lexicon.ts';
import { TERMS_FILE } from '../archive.ts';
import { forEachText, IDENTIFIER, MIN_PATIENTS, ownerOf } from '../classify/baseline-terms.ts';
import type { Pause } from '../classify/baseline-terms.ts';
import { damagedError, readJsonFile } from '../manifest.ts';
import type { ModelFiles } from '../types.ts';
import type { ScoredSpan } from './types.ts';

/** `score` is the share of the phrase's mentions in training that were marked with `label`. */
export const entrySchema = z.object({ term: z.string(), label: z.string(), score: z.number() });
const fileSchema = z.object({ version: z.literal(1), entries: z.array(entrySchema) });
type Entry = z.output<typeof entrySchema>;

const LEAST_SCORE = 0.4;

export class Dictionary {
  private readonly lexicon: Lexicon;

  /** @param literal As for a `Lexicon`. */
  constructor(
    readonly entries: readonly Entry[],
    literal = false,
  ) {
    this.lexicon = new Lexicon(
      entries.map(({ term, label }, i) => ({ code: String(i), name: term, label, terms: [term] })),
      literal,
    );
  }

  /** Only `shared` may be saved: the phrases that several patients have and that look like no name. */
  static async fit(
    documents: readonly Document[],
    pause: Pause,
    literal = false,
  ): Promise<Record<'whole' | 'shared', Dictionary>> {
    const phrases = new Map<string, { forms: string[]; labels: string[]; owners: Set<string> }>();
    await forEachText(documents, pause, (document) => {
      const points = new CodePoints(document.text);
      const blanked = new CodePoints(
        document.text.replace(IDENTIFIER, (found) => found.replace(/./gsu, '\0')),
      );
      for (const { start, end, label } of document.spans ?? []) {
        const form = collapseSpaces(points.slice(start, end));
        const key = foldPhrase(form);
        const seen = phrases.get(key) ?? { forms: [], labels: [], owners: new Set() };
        phrases.set(key, seen);
        seen.forms.push(form);
        seen.labels.push(label);
        if (!blanked.slice(start, end).includes('\0')) seen.owners.add(ownerOf(document));
      }
    });
    // In the order of first sight, the phrases would retell the first note.
    const tallies = Array.from(phrases.values(), ({ forms, labels, owners }) => ({
      entry: { term: commonest(forms), label: commonest(labels), score: 1 },
      ...{ patients: owners.size, found: 0, right: 0 },
    })).sort((a, b) => (a.entry.term < b.entry.term ? -1 : 1));

    const { lexicon } = new Dictionary(
      tallies.map(({ entry }) => entry),
      literal,
    );
    await forEachText(documents, pause, ({ text, spans = [] }) => {
      const marked = new Map(spans.map((span) => [span.start, span]));
      for (const { start, end, label, code } of lexicon.match(text)) {
        const span = marked.get(start);
        tallies[Number(code)].found++;
        if (span?.end === end && span.label === label) tallies[Number(code)].right++;
      }
    });
    const sharedBy = (least: number): Dictionary =>
      new Dictionary(
        tallies
          .filter(({ patients }) => patients >= least)
          .map(({ entry, found, right }) => ({ ...entry, score: right / found }))
          .filter(({ score }) => score >= LEAST_SCORE),
        literal,
      );
    return { whole: sharedBy(0), shared: sharedBy(MIN_PATIENTS) };
  }

  static restore(files: ModelFiles): Dictionary {
    const saved = fileSchema.safeParse(readJsonFile(files, TERMS_FILE)).data;
    if (!saved) throw damagedError(TERMS_FILE);
    return new Dictionary(saved.entries);
  }

  find(text: string): ScoredSpan[] {
    return this.lexicon.match(text).map(({ start, end, label, code }) => {
      return { start, end, label, score: this.entries[Number(code)].score };
    });
  }

  save(): ModelFiles {
    return { [TERMS_FILE]: jsonBytes({ version: 1, entries: this.entries }) };
  }
}

function commonest(values: readonly string[]): string {
  const counts = tally(values);
  return [...counts].reduce((best, each) => (each[1] > best[1] ? each : best))[0];
}
