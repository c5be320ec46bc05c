/** The shape of tokenize, embed and predict: notes stream in, and a row for each streams out. */
import { once } from 'node:events';
import { mkdir } from 'node:fs/promises';
import { dirname, extname } from 'node:path';
import { count } from '../../count.ts';
import type { Columns, Document } from '../../data/document.ts';
import { writeTable } from '../../data/write.ts';
import { UserError } from '../../errors.ts';
import type { Monitor } from '../../tasks/types.ts';
import { openDataFile } from '../data-file.ts';
import { checkWritable, explainingRefusal, statIfPresent, writeWhole } from '../files.ts';
import type { Flags } from './flags.ts';
import { quit } from './interrupt.ts';
import { givenColumns } from './options.ts';
import { sayWarnings } from './read.ts';
import { endProgress, say, showProgress } from './terminal.ts';

const BATCH_DOCUMENTS = 256;
const BATCH_CHARACTERS = 1_000_000;
const FORMATS = ['jsonl', 'csv', 'tsv'] as const;

type Row = Record<string, unknown>;
type Work = (documents: Document[], monitor: Monitor) => Promise<Row[]> | Row[];

/**
 * Checks the output path and reads the whole file once, so that a fault in its last row stops the
 * command before a model is fetched or anything is printed. Returns the function that does the work.
 */
export async function preparePerDocument(
  path: string,
  flags: Flags & { out?: string },
  remembered?: Columns,
): Promise<(activity: string, work: Work) => Promise<void>> {
  const { out } = flags;
  const data = await openDataFile(path, givenColumns(flags), { remembered });
  const format = out === undefined ? 'jsonl' : await checkOutput(out, path);
  const total = { documents: 0, characters: 0 };
  for await (const { text } of data.documents()) {
    total.documents += 1;
    total.characters += text.length;
  }
  sayWarnings(data);

  async function* rows(activity: string, work: Work): AsyncIterable<Row> {
    let done = 0;
    for await (const batch of batches(data.documents())) {
      const show = (fraction: number): void =>
        showProgress(activity, (done + fraction * batch.characters) / (total.characters || 1));
      const results = await work(batch.documents, { onProgress: ({ fraction }) => show(fraction) });
      show(1);
      done += batch.characters;
      if (out === undefined && process.stdout.isTTY) endProgress();
      yield* results;
    }
  }

  return async (activity, work) => {
    const lines = writeTable(rows(activity, work), format);
    if (out === undefined) {
      for await (const line of lines) {
        if (!process.stdout.write(line)) await once(process.stdout, 'drain');
      }
      return;
    }
    // Leaving by way of exit, rather than being killed, lets the unfinished file be removed.
    process.on('SIGINT', quit).on('SIGTERM', quit);
    await explainingRefusal('write', out, async () => {
      await mkdir(dirname(out), { recursive: true });
      await writeWhole([out, lines]);
    });
    say(`Wrote ${count(total.documents, 'row')} to ${out}.`);
  };
}

async function checkOutput(out: string, input: string): Promise<(typeof FORMATS)[number]> {
  const format = FORMATS.find((name) => extname(out).toLowerCase() === `.${name}`);
  if (!format) throw new UserError(`Cannot write ${out}; end --out in .jsonl, .csv or .tsv.`);
  await checkWritable(out);
  const [target, source] = await Promise.all([out, input].map(statIfPresent));
  if (target?.isDirectory()) throw new UserError(`${out} is a folder; give --out a file's name.`);
  if (target && target.dev === source?.dev && target.ino === source.ino) {
    throw new UserError(`${out} is the file being read; choose another --out.`);
  }
  return format;
}

async function* batches(
  documents: AsyncIterable<Document>,
): AsyncIterable<{ documents: Document[]; characters: number }> {
  let batch = { documents: [] as Document[], characters: 0 };
  for await (const document of documents) {
    batch.documents.push(document);
    batch.characters += document.text.length;
    if (batch.documents.length < BATCH_DOCUMENTS && batch.characters < BATCH_CHARACTERS) continue;
    yield batch;
    batch = { documents: [], characters: 0 };
  }
  if (batch.documents.length > 0) yield batch;
}
