/**
 * A lexicon that has been read already, as a file for a model or a kit. A table would be tidied a
 * second time, and lose terms. After the first line, each line is the JSON of one concept.
 */
import { z } from 'zod';
import { readLines } from '../data/lines.ts';
import { isBlank, type DataFile } from '../data/table.ts';
import { UserError } from '../errors.ts';
import { parseJson } from '../json.ts';
import type { Reading } from './terms.ts';
import type { Concept } from './types.ts';

export const SNAPSHOT_START = '{"bedsideLexicon":1}';

export const conceptSchema = z.object({
  code: z.string(),
  name: z.string(),
  label: z.string(),
  terms: z.array(z.string()),
});

export function snapshotOf(concepts: Iterable<Concept>): DataFile {
  const lines = Array.from(concepts, (concept) => JSON.stringify(concept));
  return { name: 'lexicon.jsonl', blob: new Blob([[SNAPSHOT_START, ...lines].join('\n')]) };
}

export async function* readSnapshot(file: DataFile, reading: Reading): AsyncGenerator<Concept> {
  for await (const [number, line] of readLines(file, reading.report.warn)) {
    if (number === 1 || isBlank(line)) continue;
    const concept = conceptSchema.safeParse(parseJson(line)).data;
    if (!concept) throw new UserError(`Line ${number} of ${file.name} is damaged; get a new copy.`);
    yield { ...concept, label: reading.label ?? concept.label };
  }
}
