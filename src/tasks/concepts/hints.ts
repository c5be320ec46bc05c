/**
 * The starter lexicon's matches, which the head reads as hints and learns how far to trust. A model
 * keeps its own copy of the terms, so that a later starter lexicon does not change its answers.
 */
import { z } from 'zod';
import { jsonBytes } from '../../json.ts';
import { Lexicon } from '../../lexicon/lexicon.ts';
import { starterConcepts } from '../../lexicon/starter.ts';
import { damagedError, readJsonFile } from '../manifest.ts';
import type { ModelFiles } from '../types.ts';
import { HINTS_FILE } from './description.ts';
import { countTags, tagsOf } from './tags.ts';
import { wordsIn, type Words } from './words.ts';

/** A concept is its label and then its terms, parted by bars. */
const fileSchema = z.object({ version: z.literal(1), concepts: z.array(z.string()) });

export class Hints {
  private readonly lexicon: Lexicon;
  private readonly labels: readonly string[];

  constructor(private readonly concepts: readonly string[] = []) {
    const parts = concepts.map((concept) => concept.split('|'));
    this.labels = [...new Set(parts.map(([label]) => label))];
    this.lexicon = new Lexicon(
      parts.map(([label, ...terms]) => ({ code: '', name: terms[0], label, terms })),
    );
  }

  static async starter(): Promise<Hints> {
    const concepts = await starterConcepts();
    return new Hints(concepts.map(({ label, terms }) => [label, ...terms].join('|')));
  }

  static restore(files: ModelFiles): Hints {
    const saved = fileSchema.safeParse(readJsonFile(files, HINTS_FILE)).data;
    if (!saved) throw damagedError(HINTS_FILE);
    return new Hints(saved.concepts);
  }

  /** How many values a word's hint can take. */
  get size(): number {
    return countTags(this.labels);
  }

  /** A tag for each of the text's words. */
  of(text: string, words: Words): Int32Array {
    const matches = this.lexicon.match(text).map((own) => ({ ...own, ...wordsIn(words, own) }));
    return tagsOf(words.starts.length, matches, this.labels);
  }

  save(): ModelFiles {
    return { [HINTS_FILE]: jsonBytes({ version: 1, concepts: this.concepts }) };
  }
}
