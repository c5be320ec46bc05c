/** A corpus with its true spans, a lexicon with the same labels, and embeddings that are kept on disk. */
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import type { Span } from '../../src/data/annotations/types.ts';
import type { Match } from '../../src/lexicon/types.ts';
import { openLexiconFiles } from '../../src/node/lexicon-files.ts';
import { openDataFile } from '../../src/node/data-file.ts';
import type { Embed } from '../../src/phrases/review.ts';
import type { Engine } from '../../src/tasks/engine.ts';
import { CACHE } from '../harness/paths.ts';

export interface Note {
  readonly text: string;
  readonly spans: readonly Span[];
}

export type Find = (text: string) => Match[];

/** For each corpus: the ending of its files, and the category of each label that counts. */
const CORPORA: Record<string, { ending: string; labels: Record<string, string> }> = {
  bc5cdr: { ending: '.pubtator', labels: { Disease: 'problem', Chemical: 'treatment' } },
  maccrobat: {
    ending: '',
    labels: {
      Sign_symptom: 'problem',
      Disease_disorder: 'problem',
      Medication: 'treatment',
      Therapeutic_procedure: 'treatment',
      Diagnostic_procedure: 'test',
    },
  },
};

export const CORPUS_NAMES = Object.keys(CORPORA);

export async function readNotes(data: string, corpus: string, part: string): Promise<Note[]> {
  const { ending, labels } = CORPORA[corpus];
  const notes = [];
  for await (const { text, spans = [] } of (
    await openDataFile(join(data, corpus, part + ending))
  ).documents()) {
    const counted = spans.filter(({ label }) => Object.hasOwn(labels, label));
    notes.push({ text, spans: counted.map((span) => ({ ...span, label: labels[span.label] })) });
  }
  return notes;
}

export async function readFinder(data: string): Promise<Find> {
  const folder = join(data, 'lexicons');
  const lexicon = await openLexiconFiles((await readdir(folder)).map((name) => join(folder, name)));
  return (text) => lexicon.match(text);
}

export function cachedEmbed(engine: Engine): Embed {
  return async (texts, model) => {
    const file = join(CACHE, `phrases-${createHash('sha256').update(model).digest('hex')}.bin`);
    const known = new Map<string, Float32Array>(
      existsSync(file) ? deserialize(await readFile(file)) : [],
    );
    const missing = texts.filter((text) => !known.has(text));
    if (missing.length > 0) {
      (await engine.embed(missing, model)).forEach((vector, i) => known.set(missing[i], vector));
      await mkdir(CACHE, { recursive: true });
      await writeFile(file, serialize(known));
    }
    return texts.map((text) => known.get(text) as Float32Array);
  };
}
