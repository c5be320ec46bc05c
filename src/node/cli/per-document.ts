/** The shape of tokenize, embed and predict: notes stream in, and a row for each streams out. */
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { count } from '../../count.ts';
import type { Columns, Document } from '../../data/document.ts';
import { TABLE_FORMATS, writeTable, type TableFormat } from '../../data/write.ts';
import { UserError } from '../../errors.ts';
import type { Row } from '../../tasks/description.ts';
import type { Monitor } from '../../tasks/types.ts';
import { openDataFile } from '../data-file.ts';
import type { Flags } from './flags.ts';
import { givenColumns } from './options.ts';
import { checkOutputFile, endingOf, writeOutputFile } from './output.ts';
import { sayWarnings } from './read.ts';
import { endProgress, say, showProgress } from './terminal.ts';
import type { UnfinishedRows } from './unfinished-rows.ts';
import { inert } from './words.ts';

export const BATCH = { documents: 256, characters: 1_000_000 };

type Work<Own> = (
  documents: Own[],
  monitor: Monitor,
  format: TableFormat,
) => Promise<Row[]> | Iterable<Row>;
type Run<Own> = (activity: string, work: Work<Own>) => Promise<void>;
export type Stream<Own> = AsyncIterable<Own> | Iterable<Own>;

export async function preparePerDocument(
  path: string,
  flags: Flags & { out?: string },
  remembered?: Columns,
): Promise<Run<Document>> {
  const data = await openDataFile(path, givenColumns(flags), { remembered });
  const run = await prepareRows(() => data.documents(), flags.out, [path]);
  sayWarnings(data);
  return run;
}

/**
 * Checks the output path and reads everything once, so that a fault in the last row stops the
 * command before a model is fetched or anything is printed. Returns the function that does the work.
 * @param inputs the files being read, which the output must not replace
 * @param unfinished keeps each batch's rows until the output is whole, and gives back an earlier run's
 */
export async function prepareRows<Own extends Document>(
  read: () => Stream<Own>,
  out: string | undefined,
  inputs: readonly string[],
  unfinished?: UnfinishedRows,
): Promise<Run<Own>> {
  const format = await checkOutput(out, inputs);
  const total = { characters: 0 };
  const hash = createHash('sha256');
  for await (const document of read()) {
    total.characters += document.text.length;
    if (unfinished) hash.update(JSON.stringify(document));
  }
  await unfinished?.begin(hash.digest('hex'), format);

  async function* rows(activity: string, work: Work<Own>): AsyncIterable<Row> {
    let done = 0;
    for await (const batch of batches(read(), BATCH)) {
      const kept = await unfinished?.next();
      if (kept) {
        done += batch.characters;
        yield* kept;
        continue;
      }
      const show = (fraction: number): void =>
        showProgress(activity, (done + fraction * batch.characters) / (total.characters || 1));
      const monitor: Monitor = { onProgress: ({ fraction }) => show(fraction) };
      const worked = await work(batch.documents, monitor, format);
      const results = unfinished ? await unfinished.keep([...worked]) : worked;
      show(1);
      done += batch.characters;
      if (out === undefined && process.stdout.isTTY) endProgress();
      yield* results;
    }
  }

  return async (activity, work) => {
    await writeRows(rows(activity, work), format, out).finally(() => unfinished?.close());
    await unfinished?.remove();
  };
}

/** To the file, or else to standard output. */
export async function writeRows(
  rows: Stream<Row>,
  format: TableFormat,
  out: string | undefined,
): Promise<void> {
  let written = 0;
  async function* counted(): AsyncIterable<Row> {
    for await (const row of rows) {
      written += 1;
      yield row;
    }
  }
  const lines = writeTable(counted(), format);
  if (out === undefined) {
    for await (const line of lines) {
      if (!process.stdout.write(inert(String(line)))) await once(process.stdout, 'drain');
    }
    return;
  }
  await writeOutputFile(out, lines);
  say(`Wrote ${count(written, 'row')} to ${out}.`);
}

export async function checkOutput(
  out: string | undefined,
  inputs: readonly string[],
): Promise<TableFormat> {
  if (out === undefined) return 'jsonl';
  const format = TABLE_FORMATS.find((name) => name === endingOf(out));
  if (!format)
    throw new UserError(`Cannot write ${out}; end --out in .jsonl, .csv, .tsv or .xlsx.`);
  for (const input of inputs) await checkOutputFile(out, input);
  return format;
}

/** A batch ends with the document that brings it to either limit. */
export async function* batches<Own extends Document>(
  documents: Stream<Own>,
  most: { readonly documents: number; readonly characters: number },
): AsyncIterable<{ documents: Own[]; characters: number }> {
  let batch = { documents: [] as Own[], characters: 0 };
  for await (const document of documents) {
    batch.documents.push(document);
    batch.characters += document.text.length;
    if (batch.documents.length < most.documents && batch.characters < most.characters) continue;
    yield batch;
    batch = { documents: [], characters: 0 };
  }
  if (batch.documents.length > 0) yield batch;
}
