/** The real notes that every row reads. */
import { join } from 'node:path';
import { isLabelled, type LabelledDocument } from '../../src/data/document.ts';
import { loadTokenizer } from '../../src/model/tokenizer.ts';
import { openCheckpoint } from '../../src/node/checkpoint.ts';
import { openDataFile } from '../../src/node/data-file.ts';
import { Random } from '../../src/random.ts';
import type { Tokenizer } from '../../src/text/tokenizer.ts';
import { windows } from '../../src/text/windows.ts';
import type { Settings } from './row.ts';
import { SPECIAL_TOKENS } from './tokens.ts';

export interface Passage {
  readonly text: string;
  /** Without the special tokens. */
  readonly ids: number[];
  readonly label: string;
}

/** The most that one sequence holds, in both checkpoints. */
export const LONGEST = 512;

export async function readNotes(
  { data }: Pick<Settings, 'data'>,
  part: 'train' | 'test',
  set = 'mtsamples',
): Promise<LabelledDocument[]> {
  const file = await openDataFile(join(data, set, `${part}.csv`));
  const notes: LabelledDocument[] = [];
  for await (const note of file.documents()) if (isLabelled(note)) notes.push(note);
  return notes;
}

/**
 * Test notes in a fixed random order, each cut to fit sequences of `longest` tokens.
 * Peers truncate and Bedside does not, so both get texts that need neither.
 */
export async function readPassages(
  settings: Settings,
  model: string,
  longest: number,
  enough: (passages: Passage[]) => boolean,
): Promise<Passage[]> {
  const notes = new Random(0).shuffled(await readNotes(settings, 'test'));
  const tokenizer = await loadTokenizer(await openCheckpoint(model));
  const passages: Passage[] = [];
  for (const { text: whole, label } of notes) {
    for (const text of cut(tokenizer, whole, longest - SPECIAL_TOKENS)) {
      passages.push({ text, ids: Array.from(tokenizer.encode(text).ids), label });
      if (enough(passages)) return passages;
    }
  }
  throw new Error('There are too few notes in mtsamples/test.csv.');
}

/** Bedside's own windows, with each edge moved back to a space so that no token changes. */
function* cut(tokenizer: Tokenizer, text: string, size: number): Generator<string> {
  const { ids, offsets } = tokenizer.encode(text);
  if (ids.length <= size) return yield text;
  const edges = windows(ids.length, size).map(({ start }) => {
    while (start > 0 && offsets[2 * start] === offsets[2 * start - 1]) start--;
    return offsets[2 * start];
  });
  const starts = [...new Set(edges)];
  if (starts.length === 1) throw new Error('A note has too few spaces to be cut at one.');
  const characters = Array.from(text);
  for (const [i, start] of starts.entries()) {
    yield* cut(tokenizer, characters.slice(start, starts[i + 1]).join(''), size);
  }
}
